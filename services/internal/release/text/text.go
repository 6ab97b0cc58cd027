// Package text bounds and disarms what users and their tasks write.
package text

import (
	"regexp"
	"strings"
	"unicode"
)

// MaxMessage is the most bytes of a message in an event or a Release.
const MaxMessage = 1024

// Message returns valid UTF-8 of at most MaxMessage bytes.
func Message(s string) string { return Head(s, MaxMessage) }

// Head returns valid UTF-8 of at most limit bytes from the start of s.
func Head(s string, limit int) string { return strings.ToValidUTF8(s[:min(len(s), limit)], "") }

// Line makes text safe for one line of a terminal: no escape code, line break or change of direction is left.
func Line(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

var colour = regexp.MustCompile("\x1b\\[[0-9;]*m")

// Output is Line for what a task printed. Its colours are dropped whole, so that they leave no clutter.
func Output(line string) string {
	return strings.TrimRight(Line(colour.ReplaceAllString(line, "")), " ")
}
