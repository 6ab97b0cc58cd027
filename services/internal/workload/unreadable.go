package workload

import (
	"errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// UnreadableAnnotation is given, in memory only, to an object that was read without some of its fields. It says which.
const UnreadableAnnotation = v1alpha1.Prefix + "unreadable"

// Unreadable returns an error if a field of the object could not be read, and so is missing from it.
func Unreadable(obj metav1.Object) error {
	if problem := obj.GetAnnotations()[UnreadableAnnotation]; problem != "" {
		return errors.New("Bookend cannot read its field " + problem)
	}
	return nil
}
