package forward

import (
	"regexp"
	"strings"
)

type teamsMessage struct {
	Type        string            `json:"type"`
	Attachments []teamsAttachment `json:"attachments"`
}

type teamsAttachment struct {
	ContentType string       `json:"contentType"`
	Content     adaptiveCard `json:"content"`
}

type adaptiveCard struct {
	Type    string          `json:"type"`
	Version string          `json:"version"`
	Body    []richTextBlock `json:"body"`
}

type richTextBlock struct {
	Type    string    `json:"type"`
	Spacing string    `json:"spacing,omitempty"`
	Inlines []textRun `json:"inlines"`
}

type textRun struct {
	Type   string `json:"type"`
	Text   string `json:"text"`
	Weight string `json:"weight,omitempty"`
	Color  string `json:"color,omitempty"`
	Font   string `json:"fontType,omitempty"`
}

// cardFunction starts the one kind of markup that a card reads in a TextRun.
var cardFunction = regexp.MustCompile(`\{\{(DATE|TIME)\(`)

// asTeams uses TextRuns alone, which have no Markdown. A mention would also need an entity in the card.
func asTeams(c chat) ([]byte, error) {
	card := adaptiveCard{Type: "AdaptiveCard", Version: "1.2"}
	add := func(spacing string, limit int, run textRun) {
		run.Type = "TextRun"
		run.Text = fit(cardFunction.ReplaceAllString(run.Text, "{ {$1("), limit, strings.Clone)
		card.Body = append(card.Body, richTextBlock{Type: "RichTextBlock", Spacing: spacing, Inlines: []textRun{run}})
	}
	title := textRun{Text: c.title, Weight: "Bolder"}
	if c.failed {
		title.Color = "Attention"
	}
	add("", maxLine, title)
	if c.detail != "" {
		add("", maxDetail, textRun{Text: c.detail})
	}
	for _, f := range c.facts {
		add("Small", maxFact, textRun{Text: f.name + ": " + f.value})
	}
	add("", maxLine, textRun{Text: c.command, Font: "Monospace"})
	return encode(teamsMessage{Type: "message", Attachments: []teamsAttachment{
		{ContentType: "application/vnd.microsoft.card.adaptive", Content: card},
	}})
}
