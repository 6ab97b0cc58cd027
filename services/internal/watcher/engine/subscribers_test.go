package engine

import (
	"fmt"
	"strings"
	"testing"
)

func TestSubscribersAreReadOrRefusedWithTheReason(t *testing.T) {
	for typed, want := range map[string]string{
		"a=shop+cart,b=shop,a=shop": "map[a:[cart shop] b:[shop]]", "a": "not written like team=shop+cart",
		"a=*": "--subscribers", "a=": "--subscribers", "a.b=shop": "--subscribers",
	} {
		if got := fmt.Sprint(ParseSubscribers(strings.Split(typed, ","))); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", typed, got, want)
		}
	}
}
