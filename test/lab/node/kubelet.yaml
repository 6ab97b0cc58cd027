apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
authentication: {anonymous: {enabled: true}, webhook: {enabled: false}}
authorization: {mode: AlwaysAllow}
cgroupsPerQOS: false
enforceNodeAllocatable: []
oomScoreAdj: 0
failSwapOn: false
resolvConf: ""
maxPods: 250
clusterDNS: [$IP]
clusterDomain: cluster.local
imageGCHighThresholdPercent: 100
evictionHard: {memory.available: 1Mi}
# A test waits for the eviction of a pod that fills a volume.
volumeStatsAggPeriod: 5s
featureGates: {KubeletInUserNamespace: true}
