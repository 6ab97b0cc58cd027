{{- if .Values.keptn.enabled }}
{{- range (.Files.Get "keptn-definitions.yaml" | fromYaml).items }}
{{- /* Keptn's own are left as they are. */}}
{{- $stored := lookup .apiVersion .kind "" .metadata.name }}
{{- if or (not $stored) (eq (dig "metadata" "labels" "app.kubernetes.io/name" "" $stored) "bookend") }}
{{- $_ := set .metadata "annotations" (dict "helm.sh/resource-policy" "keep") }}
---
{{ omit . "status" | toYaml }}
{{- end }}
{{- end }}
{{- end }}
