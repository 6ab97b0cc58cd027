package v1alpha1

// Prefix starts every label and annotation key of Bookend's.
const Prefix = "bookend.dev/"

// Keys that users set on a namespace.
const (
	// EnabledLabel, set to "true", puts the namespace's workloads under Bookend.
	EnabledLabel = Prefix + "enabled"
	// ModeKey, as a label or an annotation, is the default mode of the namespace's tasks.
	ModeKey = Prefix + "mode"
)

// Annotations that users set on a workload, or on its namespace as the default.
const (
	// RollbackAnnotation, set to "true", returns to the last good template when a blocking post task fails.
	// Set to "always", it also does when the new pods never come up.
	RollbackAnnotation = Prefix + "rollback"
	// DoneAfterAnnotation is "pods" or "post". With "post", deploy tools also wait for the post tasks.
	DoneAfterAnnotation = Prefix + "done-after"
	// MaxRestartsAnnotation fails the release when a new pod has restarted this often. "0" sets no limit.
	MaxRestartsAnnotation = Prefix + "max-restarts"
)

// ParamPrefix and a parameter's name make an annotation of a workload, an App or a namespace.
const ParamPrefix = Prefix + "param."

// Annotations that users set on a workload, beside one for each Phase.
const (
	// VersionAnnotation names the release for people and for `bookend wait --version`.
	VersionAnnotation = Prefix + "version"
	// AppAnnotation names the App that the workload belongs to.
	AppAnnotation = Prefix + "app"
	// CommitAnnotation is the hash of the commit that the template comes from.
	CommitAnnotation = Prefix + "commit"
	// CommitTimeAnnotation is the RFC 3339 time from which lead time is counted.
	CommitTimeAnnotation = Prefix + "commit-time"
	// DeployTimeoutAnnotation overrides the watcher's --deploy-timeout.
	DeployTimeoutAnnotation = Prefix + "deploy-timeout"
)

// Annotations that Bookend sets on a workload.
const (
	// StatusAnnotation is Held, Deploying, Succeeded or Failed, or Refused while no Release can be created.
	StatusAnnotation = Prefix + "status"
	// ReasonAnnotation says why the release failed. Deploy tools are told of a failure while it is set.
	ReasonAnnotation = Prefix + "reason"
	// HoldAnnotation is the digest of the template for which the strategy is pinned. It may be empty.
	HoldAnnotation = Prefix + "hold"
	// PassedAnnotation has the hashes of the revisions whose pods may run while a StatefulSet or a DaemonSet is held.
	// The one that it heals on comes first.
	PassedAnnotation = Prefix + "passed"
	// StrategyAnnotation keeps the user's strategy while it is pinned.
	StrategyAnnotation = Prefix + "strategy"
	// AwaitsAnnotation is "post" while deploy tools are to wait for the post tasks.
	AwaitsAnnotation = Prefix + "awaits"
	// RolledBackAnnotation says why the workload has an earlier template than the one that was last asked for.
	RolledBackAnnotation = Prefix + "rolled-back"
	// DeployersAnnotation has a line for each user whose change of the template is in the release, the latest last.
	DeployersAnnotation = Prefix + "deployers"
	// OrphansAnnotation has the hashes of the running pods that a new workload might adopt, until a template passes.
	OrphansAnnotation = Prefix + "orphans"
)

// Annotations that Bookend sets on a task's pod. A webhook may add other containers, and put them first.
const (
	// ContainerAnnotation names the task's first container, which has its command.
	ContainerAnnotation = Prefix + "container"
	// ContainersAnnotation lists, with commas, the init containers and containers that must all exit with 0.
	ContainersAnnotation = Prefix + "containers"
)

// SuspendedAnnotation on the webhook configuration turns Bookend off. It holds the Action of `bookend unhold --all`.
const SuspendedAnnotation = Prefix + "suspended"

// CertificateAnnotation on the webhook configuration has the start and the end of the certificate that is served.
const CertificateAnnotation = Prefix + "certificate"

const (
	// Gate is the scheduling gate on held pods.
	Gate = Prefix + "hold"
	// RunLabel marks a task's Job and pod with the attempt's id.
	RunLabel = Prefix + "run"
	// PoolLabel marks a task's Job and pod with the pool that runs it.
	PoolLabel = Prefix + "pool"
	// Finalizer keeps a Release until its events are published.
	Finalizer = Prefix + "events"
)
