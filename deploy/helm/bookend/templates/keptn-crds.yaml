{{- if .Values.keptn.enabled }}
{{- $seesCluster := include "bookend.seesCluster" . }}
{{- /* Argo CD says which kinds the cluster has. Only Keptn itself brings this one. */}}
{{- $apis := .Capabilities.APIVersions }}
{{- $keptnWasHere := false }}
{{- range $apis }}
{{- $keptnWasHere = or $keptnWasHere (regexMatch "^lifecycle[.]keptn[.]sh/.*/KeptnTask$" .) }}
{{- end }}
{{- $absent := and (not $keptnWasHere) (or ($apis.Has "apps/v1/Deployment") .Values.keptn.crdsAbsent) }}
{{- range (.Files.Get "keptn-definitions.yaml" | fromYaml).items }}
{{- /* Keptn's own are left as they are. */}}
{{- $stored := lookup .apiVersion .kind "" .metadata.name }}
{{- $ours := or (not $stored) (eq (dig "metadata" "labels" "app.kubernetes.io/name" "" $stored) "bookend") }}
{{- if $seesCluster | empty | ternary $absent $ours }}
{{- $_ := set .metadata "annotations" (dict "helm.sh/resource-policy" "keep" "argocd.argoproj.io/sync-options" "Prune=false,Delete=false") }}
---
{{ omit . "status" | toYaml }}
{{- end }}
{{- end }}
{{- end }}
