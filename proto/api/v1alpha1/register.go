// Package v1alpha1 holds Bookend's custom resources and the labels and annotations that it reads.
//
// A few lists are pointers to slices, so that programs can still compare the structs that have them with ==.
//
// +kubebuilder:object:generate=true
// +groupName=bookend.dev
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is the API group and version of these types.
var GroupVersion = schema.GroupVersion{Group: "bookend.dev", Version: "v1alpha1"}

// AddToScheme registers these types.
func AddToScheme(s *runtime.Scheme) error {
	s.AddKnownTypes(GroupVersion,
		&App{}, &AppList{}, &Task{}, &TaskList{}, &ClusterTask{}, &ClusterTaskList{}, &Release{}, &ReleaseList{},
		&Subscription{}, &SubscriptionList{}, &ClusterSubscription{}, &ClusterSubscriptionList{})
	metav1.AddToGroupVersion(s, GroupVersion)
	return nil
}
