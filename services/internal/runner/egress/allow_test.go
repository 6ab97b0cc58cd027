package egress

import (
	"net/url"
	"testing"

	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestOnlyAListedHostIsAllowed(t *testing.T) {
	list, err := ParseAllowList([]string{"example.com", "*.svc", "db.internal:5432"})
	rt.Equal(t, "the error", rt.Message(err), "")
	for address, want := range map[string]bool{
		"https://example.com:8443/a":         true,
		"http://EXAMPLE.com./":               true,
		"http://web.shop.svc":                true,
		"http://db.internal:5432":            true,
		"http://db.internal":                 false,
		"http://sub.example.com":             false,
		"http://notexample.com":              false,
		"http://websvc":                      false,
		"http://example.com@other.test":      false,
		"http://other.test/?to=example.com":  false,
		"http://example.com.other.test:5432": false,
	} {
		target, _ := url.Parse(address)
		rt.Equal(t, address, list.Check(target) == nil, want)
	}
}

func TestAnEntryThatIsNoHostIsRefused(t *testing.T) {
	for _, entry := range []string{"*", "https://example.com", "example.com/hooks", "a.*.com", ":80"} {
		_, err := ParseAllowList([]string{entry})
		rt.Contains(t, entry, rt.Message(err), "is not a host like")
	}
}
