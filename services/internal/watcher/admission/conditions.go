package admission

import (
	"strconv"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// The API server evaluates these, so that only the requests that matter depend on the watcher being up.
const (
	wasPinned = `(oldObject != null && oldObject.metadata.?annotations[?'` + v1alpha1.HoldAnnotation + `'].hasValue())`
	isPinned  = `object.metadata.?annotations[?'` + v1alpha1.HoldAnnotation + `'].hasValue()`
	changes   = `(oldObject == null || object.spec.?template != oldObject.spec.?template || ` +
		`object.spec.?workloadRef != oldObject.spec.?workloadRef)`
	// repeated is Change.Repeated.
	repeated = `(oldObject != null && object.metadata.?generation.orValue(0) > oldObject.metadata.generation)`
	staying  = `!has(object.metadata.deletionTimestamp)`
	mustSee  = staying + ` && (` + changes + ` || ` + wasPinned + ` || ` + repeated + `)`
	// Any other edit may have a typo to warn of, or get a new template from a webhook that comes later.
	otherEdit   = staying + ` && !` + repeated
	bringsAPin  = `object.metadata.?annotations[?'` + v1alpha1.StrategyAnnotation + `'].hasValue()`
	workloadPod = `!has(object.spec.nodeName) && has(object.metadata.ownerReferences) && ` +
		`object.metadata.ownerReferences.exists(o, o.kind in ['ReplicaSet', 'StatefulSet', 'DaemonSet'])`
	// A controller copies its workload's annotations to the ReplicaSet of the current template, and never removes one.
	heldSetGrows = isPinned + ` && object.metadata.annotations[?'` + v1alpha1.StatusAnnotation + `'].orValue('') in ` +
		`['` + string(v1alpha1.StateHeld) + `', '` + string(v1alpha1.StateFailed) + `'] && ` +
		`object.spec.replicas > 0 && (oldObject == null || oldObject.spec.replicas == 0)`
	// Argo gives a ReplicaSet a deadline once it takes another as stable.
	oldSetExpires = `object.spec.replicas == 0 && oldObject.spec.replicas > 0 && ` +
		`oldObject.metadata.?annotations[?'scale-down-deadline'].hasValue()`
	// The second name is that of every controller, where they have no accounts of their own.
	daemonSetRemovesPod = `request.userInfo.username in ['system:serviceaccount:kube-system:daemon-set-controller', ` +
		`'system:kube-controller-manager'] && has(oldObject.spec.nodeName) && ` +
		`!has(oldObject.metadata.deletionTimestamp) && ` +
		`oldObject.metadata.?ownerReferences.orValue([]).exists(o, o.kind == 'DaemonSet')`
	statefulSetPrunes = `request.userInfo.username in ['system:serviceaccount:kube-system:statefulset-controller', ` +
		`'system:kube-controller-manager'] && ` +
		`oldObject.metadata.?ownerReferences.orValue([]).exists(o, o.kind == 'StatefulSet')`
	// needsNotice is hold.NoticeFor, and hasNotice is Workload.Told.
	needsNotice = `oldObject.metadata.?annotations[?'` + v1alpha1.StatusAnnotation + `'].orValue('') == '` +
		string(v1alpha1.StateFailed) + `' || ['` + v1alpha1.HoldAnnotation + `', '` + v1alpha1.AwaitsAnnotation + `', '` +
		v1alpha1.RolledBackAnnotation + `'].exists(key, oldObject.metadata.?annotations[?key].hasValue())`
	hasNotice = `oldObject.?status.?message.orValue('').startsWith('` + workload.NoticePrefix + `') || ` +
		`oldObject.?status.?conditions.orValue([]).exists(c, c.type == '` + workload.GenerationCondition + `')`
	newSpec     = `oldObject == null || object.?spec != oldObject.?spec`
	releaseEdit = `object.spec != oldObject.spec || ` +
		`object.metadata.?ownerReferences != oldObject.metadata.?ownerReferences`
)

// ownWrite is Hooks.isOwn.
func ownWrite(user string) string {
	return `(request.userInfo.username == ` + strconv.Quote(user) + ` && has(request.options.fieldManager) && ` +
		`request.options.fieldManager == '` + hold.FieldManager + `')`
}

// annotatedButUnlabelled keeps the watcher out of the path of every namespace but one that has yet to get its label.
func annotatedButUnlabelled(annotation string) string {
	return `has(object.metadata.annotations) && '` + annotation + `' in object.metadata.annotations && ` +
		`!(has(object.metadata.labels) && '` + v1alpha1.EnabledLabel + `' in object.metadata.labels)`
}
