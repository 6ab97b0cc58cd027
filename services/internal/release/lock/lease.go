package lock

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// nameAnnotation tells a person which lock a Lease is for.
const nameAnnotation = v1alpha1.Prefix + "lock"

// LeaseName returns that of a lock's Lease, which is in the watcher's namespace.
func LeaseName(lock string) string {
	sum := sha256.Sum256([]byte(lock))
	return fmt.Sprintf("bookend-lock-%x", sum[:12])
}

// Take writes the claim into its lock's Lease, in memory. The Lease goes when the claim's namespace does.
func Take(lease *coordinationv1.Lease, c Claim, ns *corev1.Namespace, now time.Time) {
	lease.Annotations = map[string]string{nameAnnotation: c.Lock}
	lease.OwnerReferences = []metav1.OwnerReference{{APIVersion: "v1", Kind: "Namespace", Name: ns.Name, UID: ns.UID}}
	lease.Spec = coordinationv1.LeaseSpec{
		HolderIdentity: new(strings.Join([]string{c.Workload.Namespace, c.Workload.Kind, c.Workload.Name, c.RunID}, "/")),
		AcquireTime:    &metav1.MicroTime{Time: now},
		// Each take is a change, even by the same attempt, so that it fails whoever has just found the Lease free.
		LeaseTransitions: new(ptr.Deref(lease.Spec.LeaseTransitions, 0) + 1),
	}
}

// LastHolder returns the attempt that last took the Lease. Its id is empty if none has.
func LastHolder(lease *coordinationv1.Lease) (_ workload.Key, runID string) {
	parts := strings.Split(ptr.Deref(lease.Spec.HolderIdentity, ""), "/")
	if len(parts) != 4 {
		return workload.Key{}, ""
	}
	return workload.Key{Namespace: parts[0], Kind: parts[1], Name: parts[2]}, parts[3]
}
