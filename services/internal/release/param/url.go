package param

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

var (
	// urlParts splits a URL as it is written. No variable's name has a slash or a question mark.
	urlParts = regexp.MustCompile(`^(https?://)([^/?#]*)([^?#]*)(.*)$`)
	// pathAfterHost matches a host that is followed at once by a variable, as in web.svc${BOOKEND_PARAM_PATH}.
	pathAfterHost = regexp.MustCompile(`^(.*[^-.:@])(` + Placeholder.String() + `)$`)
	portOf        = regexp.MustCompile(`^https?://(?:[^/?#]*@)?[^/?#:@\[]*:([^/?#@]*)(?:$|[/?#])`)
	hostText      = regexp.MustCompile(`^[-.A-Za-z0-9]+$`)
)

// ExpandURL puts each variable in as text of the part that it stands in, so that no value can reach another part.
func ExpandURL(template string, variables map[string]string) (string, error) {
	parts := urlParts.FindStringSubmatch(template)
	if parts == nil {
		return template, nil
	}
	scheme, host, wholePath, path, query := parts[1], parts[2], "", parts[3], parts[4]
	if split := pathAfterHost.FindStringSubmatch(host); split != nil {
		host, wholePath = split[1], split[2]
	}
	expanded := scheme
	for _, part := range []struct {
		text   string
		escape func(string) (string, error)
	}{{host, inHost}, {wholePath, asPath}, {path, inPath}, {query, Always(url.QueryEscape)}} {
		text, err := Substitute(part.text, variables, part.escape)
		if err != nil {
			return "", fmt.Errorf("url: %w", err)
		}
		expanded += text
	}
	if port := portOf.FindStringSubmatch(expanded); port != nil && strings.Trim(port[1], "0123456789") != "" {
		return "", fmt.Errorf("url: %.80q is not a port", port[1])
	}
	return expanded, nil
}

func inHost(value string) (string, error) {
	if !hostText.MatchString(value) {
		return "", fmt.Errorf("%.80q cannot be part of a host", value)
	}
	return value, nil
}

func asPath(value string) (string, error) {
	if value != "" && value[0] != '/' {
		return "", fmt.Errorf("%.80q follows the host, so it must be a path that starts with /", value)
	}
	if strings.ContainsAny(value, "?#") {
		return "", fmt.Errorf("%.80q is a path, and cannot have a query: that belongs in the task's own URL", value)
	}
	return (&url.URL{Path: value}).EscapedPath(), checkSegments(value)
}

func inPath(value string) (string, error) { return url.PathEscape(value), checkSegments(value) }

// checkSegments refuses what a server would take for another path. Many decode a slash before they look.
func checkSegments(value string) error {
	if segments := strings.Split(value, "/"); slices.Contains(segments, "..") || slices.Contains(segments, ".") {
		return fmt.Errorf("%.80q would lead to another path", value)
	}
	return nil
}
