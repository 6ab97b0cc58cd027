// Package egress is the way out for `http` and `metric` tasks, and for subscriptions.
package egress

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"
)

// AllowList is the hosts that tasks may reach.
type AllowList []url.URL

// ParseAllowList reads entries like example.com, *.example.com and 10.0.0.1:8080. One with no port allows any.
func ParseAllowList(entries []string) (AllowList, error) {
	var list AllowList
	for _, entry := range entries {
		u, err := url.Parse("//" + entry)
		if err != nil || u.Host != entry || u.Hostname() == "" || strings.Contains(strings.TrimPrefix(entry, "*."), "*") {
			return nil, fmt.Errorf("--http-allow: %q is not a host like example.com, *.example.com or example.com:8443", entry)
		}
		list = append(list, *u)
	}
	return list, nil
}

// Check returns an error unless the URL's host is on the list.
func (l AllowList) Check(target *url.URL) error {
	host := strings.TrimSuffix(strings.ToLower(target.Hostname()), ".")
	port := cmp.Or(target.Port(), map[string]string{"http": "80", "https": "443"}[target.Scheme])
	if slices.ContainsFunc(l, func(allowed url.URL) bool {
		suffix, wildcard := strings.CutPrefix(allowed.Hostname(), "*")
		return (host == suffix || wildcard && strings.HasSuffix(host, suffix)) && cmp.Or(allowed.Port(), port) == port
	}) {
		return nil
	}
	return notAllowedError{host: target.Host}
}

type notAllowedError struct{ host string }

func (e notAllowedError) Error() string {
	return fmt.Sprintf("host %s is not in the runner's --http-allow", e.host)
}
