package param

import (
	"encoding/json"
	"fmt"
	"html"
	"mime"
	"net/url"
	"strings"
)

// ExpandBody puts each variable in as text of the body's type, so that no value can add structure to it.
func ExpandBody(template, contentType string, variables map[string]string) (string, error) {
	escape, err := escaper(contentType)
	if err != nil {
		return "", err
	}
	return Substitute(template, variables, Always(escape))
}

func escaper(contentType string) (func(string) string, error) {
	mediaType, _, err := mime.ParseMediaType(contentType)
	switch {
	case err != nil:
		return nil, fmt.Errorf("header Content-Type: %w", err)
	case strings.HasSuffix(mediaType, "json"):
		return func(s string) string {
			// A string always encodes.
			quoted, _ := json.Marshal(s)
			return string(quoted[1 : len(quoted)-1])
		}, nil
	case mediaType == "application/x-www-form-urlencoded":
		return url.QueryEscape, nil
	case strings.HasSuffix(mediaType, "xml") || mediaType == "text/html":
		return html.EscapeString, nil
	}
	return func(s string) string { return s }, nil
}
