package doctor

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// checkNeeds names what a held workload's running pods need, and would not find if they were started again.
// The watcher may read no ConfigMap or Secret, so it learns of that only when a pod is lost.
func (e *Exam) checkNeeds(ctx context.Context, object string, w workload.Workload) {
	selector, err := metav1.LabelSelectorAsSelector(w.Selector())
	if w.Selector() == nil || err != nil {
		return
	}
	var pods corev1.PodList
	namespace := w.Object().GetNamespace()
	e.list(ctx, namespace, &pods, client.MatchingLabelsSelector{Selector: selector})
	missing := map[workload.Need]bool{}
	for i := range pods.Items {
		pod := &pods.Items[i]
		for _, need := range workload.NeedsOf(&pod.Spec) {
			_, checked := missing[need]
			if checked || missing[workload.Need{Kind: need.Kind, Name: need.Name}] || hold.Gated(pod) {
				continue
			}
			missing[need], err = e.isMissing(ctx, namespace, need)
			if err != nil {
				e.unchecked(object, err)
			} else if missing[need] {
				e.found(object, "it is held, and its old pods cannot restart: %s is gone", need)
			}
		}
	}
}

func (e *Exam) isMissing(ctx context.Context, namespace string, need workload.Need) (bool, error) {
	var configMap corev1.ConfigMap
	var secret corev1.Secret
	into := map[string]client.Object{workload.KindConfigMap: &configMap, workload.KindSecret: &secret}[need.Kind]
	if err := e.Client.Get(ctx, client.ObjectKey{Namespace: namespace, Name: need.Name}, into); err != nil {
		return apierrors.IsNotFound(err), client.IgnoreNotFound(err)
	}
	_, isText := configMap.Data[need.Key]
	_, isBinary := configMap.BinaryData[need.Key]
	_, isSecret := secret.Data[need.Key]
	return need.Key != "" && !isText && !isBinary && !isSecret, nil
}
