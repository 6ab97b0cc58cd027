# One smoke test for many services. The runner needs --http-allow=*.svc.
# A workload lists it in bookend.dev/post, and may set bookend.dev/param.port and bookend.dev/param.path.
apiVersion: bookend.dev/v1alpha1
kind: ClusterTask
metadata: {name: smoke-test}
spec:
  params: [{name: port, default: "80"}, {name: path, default: /healthz}]
  when: release.replicas > 0
  retries: 2
  http:
    method: GET
    url: http://${BOOKEND_WORKLOAD}.${BOOKEND_NAMESPACE}.svc:${BOOKEND_PARAM_PORT}${BOOKEND_PARAM_PATH}
    passIf: response.json.ok
