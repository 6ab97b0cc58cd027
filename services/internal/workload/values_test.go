package workload

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestADigestSurvivesWhatALibraryUpgradeDoesToAType(t *testing.T) {
	type before struct {
		Name    string      `json:"name"`
		Port    int32       `json:"port,omitempty"`
		Created metav1.Time `json:"created"`
	}
	type Inline struct {
		Port int64 `json:"port"`
	}
	// The fields have moved, one is new, and other values are left out when they are empty.
	type after struct {
		Added   *bool `json:"added"`
		Inline  `json:",inline"`
		Created metav1.Time `json:"created,omitzero"`
		Title   string      `json:"name,omitempty"`
	}
	old, upgraded := before{Name: "web", Port: 80}, after{Title: "web", Inline: Inline{Port: 80}}
	if DigestOfValues(&old) != DigestOfValues(&upgraded) {
		t.Error("the digest changed with the type")
	}
	if upgraded.Added = new(false); DigestOfValues(&old) == DigestOfValues(&upgraded) {
		t.Error("a new field that is set makes no difference")
	}
}
