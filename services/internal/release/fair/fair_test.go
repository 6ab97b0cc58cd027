package fair_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/bookend-dev/bookend/services/internal/release/fair"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

func TestOnlyTheFirstFewOfEachNamespaceAndPoolArePublished(t *testing.T) {
	lines := fair.NewLines(2)
	join := func(namespace, pool, id string) bool {
		return lines.Join(fair.Request{Workload: workload.Key{Namespace: namespace}, Pool: pool, RunID: id})
	}
	leave := func(ids ...string) (next []string) {
		for _, r := range lines.Leave("shop", func(r fair.Request) bool { return slices.Contains(ids, r.RunID) }) {
			next = append(next, r.RunID)
		}
		return next
	}
	var published []bool
	for _, id := range strings.Fields("a b c d e a c") {
		published = append(published, join("shop", "default", id))
	}
	rt.Equal(t, "one namespace's", published, []bool{true, true, false, false, false, true, false})
	rt.Equal(t, "another namespace's", join("bank", "default", "x"), true)
	rt.Equal(t, "another pool's", join("shop", "db", "y"), true)
	rt.Equal(t, "one gives up its place", leave("d"), nil)
	rt.Equal(t, "one is claimed", leave("b"), []string{"c"})
	rt.Equal(t, "its turn", join("shop", "default", "c"), true)
	rt.Equal(t, "the rest are", leave("a", "c"), []string{"e"})
}
