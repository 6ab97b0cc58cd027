package releasetest

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/lifecycle"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
)

// catalog has the tasks that a test may list. The ClusterTasks attach to a workload that has their name as a label.
const catalog = `
Namespace: {metadata: {name: shop, labels: {bookend.dev/enabled: "true"}}}
Tasks:
- {metadata: {name: migrate}, spec: {exec: {command: [migrate, up]}}}
- {metadata: {name: smoke}, spec: {exec: {command: [smoke]}}}
- {metadata: {name: page}, spec: {exec: {command: [page]}}}
- {metadata: {name: seed}, spec: {exec: {command: [seed]}, after: [migrate]}}
- {metadata: {name: scan}, spec: {exec: {command: [scan]}, onSuperseded: cancel}}
- {metadata: {name: drop}, spec: {exec: {command: [drop]}, irreversible: true}}
- {metadata: {name: flaky}, spec: {exec: {command: [flaky]}, retries: 1, retryDelay: 10s}}
- {metadata: {name: always}, spec: {exec: {command: [always]}, causes: [install, image, config, restart, rollback]}}
- {metadata: {name: backup}, spec: {job: {fromWorkload: {}, command: [backup]}}}
- {metadata: {name: copy}, spec: {job: {fromWorkload: {name: " Deployment/Web "}, command: [copy]}}}
- {metadata: {name: ask}, spec: {approval: {}}}
- {metadata: {name: charts}, spec: {wait: {for: [{kind: Job, selector: {matchLabels: {does: migrate}}}]}}}
- {metadata: {name: confirm}, spec: {approval: {}}}
- {metadata: {name: probe}, spec: {exec: {command: [probe]}, params: [{name: url}, {name: max-wait, default: "5"}]}}
- {metadata: {name: alter}, spec: {exec: {command: [alter]}, lock: db}}
- {metadata: {name: fill}, spec: {exec: {command: [fill]}, lock: db, when: "has(release.labels.large)"}}
- metadata: {name: fetch}
  spec: {params: [{name: url}], http: {url: "http://web${BOOKEND_PARAM_URL}"}, lock: "${BOOKEND_PARAM_URL}"}
- {metadata: {name: vacuum}, spec: {exec: {command: [vacuum]}, lock: db, onSuperseded: cancel}}
- {metadata: {name: large}, spec: {exec: {command: [large]}, when: "release.labels.large == 'yes'"}}
- {metadata: {name: pair}, spec: {approval: {count: 2, groups: [sre, dba], notDeployer: true}}}
- {metadata: {name: hours}, spec: {window: {allow: [{from: "9:00", to: "16:00"}]}}}
- {metadata: {name: soon}, spec: {window: {allow: [{from: "9:00", to: "16:00"}]}, timeout: 1h}}
ClusterTasks:
- metadata: {name: alert}
  spec: {exec: {command: [alert]}, attach: {phase: on-failure, workloadSelector: {matchLabels: {alert: "yes"}}}}
- metadata: {name: review}
  spec: {approval: {}, enforced: true, attach: {phase: pre, workloadSelector: {matchLabels: {review: "yes"}}}}
`

// Catalog returns the tasks of the namespace that the tests' workloads are in.
func Catalog() plan.Catalog { return *YAML[plan.Catalog](catalog) }

// Settings are the watcher's. Each limit has another length, so that a test can tell which one applied.
var Settings = lifecycle.Settings{Cluster: "test", Limits: v1alpha1.Limits{
	Grace:       metav1.Duration{Duration: time.Minute},
	MissingTask: metav1.Duration{Duration: 2 * time.Minute},
	Queue:       metav1.Duration{Duration: 3 * time.Minute},
	Deploy:      metav1.Duration{Duration: time.Hour},
	Pause:       metav1.Duration{Duration: 7 * 24 * time.Hour},
}}
