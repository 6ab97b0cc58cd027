{{- /* As templates they are upgraded. They stay after an uninstall, with the users' Tasks. */}}
{{- /* Two are too large for the annotation that a client-side apply writes. */}}
{{- $annotations := "\n  annotations:\n    helm.sh/resource-policy: keep\n    argocd.argoproj.io/sync-options: ServerSideApply=true,Prune=false,Delete=false\n" }}
{{- range $path, $_ := .Files.Glob "definitions/*.yaml" }}
{{ $.Files.Get $path | replace "\n  annotations:\n" $annotations }}
{{- end }}
