package web

import (
	"encoding/json"
	"fmt"
	"html"
	"mime"
	"net/url"
	"strings"

	"github.com/bookend-dev/bookend/services/internal/release/param"
)

// expand puts each variable in as text of the body's type, so that no value can add structure to it.
func expand(template, contentType string, variables map[string]string) (string, error) {
	escape, err := escaper(contentType)
	if err != nil {
		return "", err
	}
	body, err := param.Substitute(template, variables, param.Always(escape))
	if err != nil {
		return "", fmt.Errorf("http.body: %w", err)
	}
	return body, nil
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
