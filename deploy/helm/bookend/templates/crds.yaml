{{- /* As templates they are upgraded. They stay after an uninstall, with the users' Tasks. */}}
{{- range $path, $_ := .Files.Glob "definitions/*.yaml" }}
{{ $.Files.Get $path | replace "\n  annotations:\n" "\n  annotations:\n    helm.sh/resource-policy: keep\n" }}
{{- end }}
