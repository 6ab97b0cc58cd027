# What the groups developers and on-call may do in this namespace.
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: developers}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: edit}
subjects: [{kind: Group, name: developers}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: on-call-view}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
subjects: [{kind: Group, name: on-call}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: retry}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: bookend-retry}
subjects: [{kind: Group, name: developers}, {kind: Group, name: on-call}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: on-call-run}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: bookend-run}
subjects: [{kind: Group, name: on-call}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: on-call-skip}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: bookend-skip-enforced}
subjects: [{kind: Group, name: on-call}]
