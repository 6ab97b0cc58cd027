package keptn

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
)

const (
	kindTaskDefinition = "KeptnTaskDefinition"
	defaultTimeout     = 5 * time.Minute
	defaultTTLSeconds  = 300
	// codeAnnotation carries inline code on the pod, from where it is mounted. So no ConfigMap has to be written.
	codeAnnotation = v1alpha1.Prefix + "code"
)

// taskContext is KEPTN_CONTEXT, with its fields in Keptn's order.
type taskContext struct {
	WorkloadName    string            `json:"workloadName"`
	AppName         string            `json:"appName"`
	AppVersion      string            `json:"appVersion"`
	WorkloadVersion string            `json:"workloadVersion"`
	TaskType        string            `json:"taskType"`
	ObjectType      string            `json:"objectType"`
	Metadata        map[string]string `json:"metadata"`
}

// jsonEnv keeps the kubelet from expanding $(NAME) in a user's text.
func jsonEnv[T taskContext | map[string]string](name string, value T) corev1.EnvVar {
	// Strings always encode.
	encoded, _ := json.Marshal(value)
	return corev1.EnvVar{Name: name, Value: strings.ReplaceAll(string(encoded), "$", "$$")}
}

func (c taskContext) env() corev1.EnvVar {
	metadata := map[string]string{}
	maps.Copy(metadata, c.Metadata)
	metadata["traceparent"], c.Metadata = "", metadata
	env := jsonEnv("KEPTN_CONTEXT", c)
	// The runner sets that variable ahead of this one.
	env.Value = strings.Replace(env.Value, `"traceparent":""`, `"traceparent":"$(TRACEPARENT)"`, 1)
	return env
}

func (r *reading) task(name string, about taskContext) plan.Entry {
	var def TaskDefinition
	if !r.lookUp(name, &def) {
		return plan.Entry{Name: name, Needs: kindTaskDefinition + " named " + name}
	}
	spec := &def.Spec
	pod := &corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Labels: maps.Clone(def.Labels), Annotations: maps.Clone(def.Annotations)},
		Spec: corev1.PodSpec{
			ServiceAccountName: spec.ServiceAccount.Name, AutomountServiceAccountToken: spec.AutomountServiceAccountToken.Type,
			ImagePullSecrets: spec.ImagePullSecrets,
		},
	}
	timeout, err := duration(spec.Timeout, defaultTimeout)
	switch script := cmp.Or(spec.Python, spec.Deno); {
	case (spec.Container == nil) == (script == nil) || spec.Python != nil && spec.Deno != nil:
		err = errors.New("set exactly one of container, python and deno")
	case spec.Container != nil:
		err = errors.Join(err, addContainer(&pod.Spec, spec.Container.Raw))
	default:
		code := spec
		if parent := script.FunctionRef.Name; parent != "" {
			var from TaskDefinition
			if !r.lookUp(parent, &from) {
				return plan.Entry{Name: name, Needs: kindTaskDefinition + " named " + parent}
			}
			code = &from.Spec
		}
		err = errors.Join(err, r.addScript(pod, script, code))
	}
	definition := &plan.Definition{Kind: kindTaskDefinition, TimeoutCoversRetries: true, TaskSpec: &v1alpha1.TaskSpec{
		Timeout: &metav1.Duration{Duration: timeout}, Retries: ptr.Deref(spec.Retries, defaultRetries),
		Job: &v1alpha1.JobTask{
			Template:                pod,
			TTLSecondsAfterFinished: new(ptr.Deref(spec.TTLSecondsAfterFinished, defaultTTLSeconds)),
		},
	}}
	// The context tells of the release, and a change of it is no new definition.
	definition.Object, definition.Digest = &def, plan.DigestOf(definition.TaskSpec)
	definition.Job.Env = []corev1.EnvVar{about.env()}
	if err != nil {
		definition.Problem = fmt.Sprintf("%s %s: %v", kindTaskDefinition, name, err)
	}
	return plan.Entry{Name: name, Definition: definition}
}

// addContainer gives every mount a volume in memory. Keptn does so only for the first.
func addContainer(pod *corev1.PodSpec, manifest []byte) error {
	var c corev1.Container
	if err := json.Unmarshal(manifest, &c); err != nil {
		return fmt.Errorf("container: %w", err)
	}
	pod.Containers = []corev1.Container{c}
	mounted := map[string]bool{}
	for _, mount := range c.VolumeMounts {
		if !mounted[mount.Name] {
			mounted[mount.Name] = true
			pod.Volumes = append(pod.Volumes, corev1.Volume{Name: mount.Name, VolumeSource: corev1.VolumeSource{
				EmptyDir: &corev1.EmptyDirVolumeSource{Medium: corev1.StorageMediumMemory},
			}})
		}
	}
	return nil
}

// addScript takes the code and the runtime from code, which is the definition itself or the one that it refers to.
func (r *reading) addScript(pod *corev1.PodTemplateSpec, own *Script, code *TaskDefinitionSpec) error {
	source, image, file := code.Deno, r.DenoImage, "function.ts"
	if code.Python != nil {
		source, image, file = code.Python, r.PythonImage, "function.py"
	}
	if source == nil {
		return errors.New("its functionRef names a definition that is no script")
	}
	c := corev1.Container{
		Name: "keptn-function-runner", Image: image, Env: []corev1.EnvVar{{Name: "SCRIPT", Value: "/var/data/" + file}},
	}
	var volume corev1.VolumeSource
	switch {
	case source.Inline.Code != "":
		metav1.SetMetaDataAnnotation(&pod.ObjectMeta, codeAnnotation, source.Inline.Code)
		volume.DownwardAPI = &corev1.DownwardAPIVolumeSource{Items: []corev1.DownwardAPIVolumeFile{
			{Path: "code", FieldRef: &corev1.ObjectFieldSelector{FieldPath: "metadata.annotations['" + codeAnnotation + "']"}},
		}}
	case source.ConfigMapRef.Name != "":
		volume.ConfigMap = &corev1.ConfigMapVolumeSource{
			LocalObjectReference: corev1.LocalObjectReference{Name: source.ConfigMapRef.Name},
		}
	case source.HTTPRef.URL != "":
		c.Env[0].Value = source.HTTPRef.URL
	default:
		return errors.New("it has no code: set inline, configMapRef, httpRef, or a functionRef to one that has")
	}
	if volume != (corev1.VolumeSource{}) {
		pod.Spec.Volumes = []corev1.Volume{{Name: "code", VolumeSource: volume}}
		c.VolumeMounts = []corev1.VolumeMount{{Name: "code", MountPath: c.Env[0].Value, SubPath: "code", ReadOnly: true}}
	}

	data := map[string]string{}
	maps.Copy(data, source.Parameters.Map)
	maps.Copy(data, own.Parameters.Map)
	if len(data) > 0 {
		c.Env = append(c.Env, jsonEnv("DATA", data))
	}
	if secret := cmp.Or(own.SecureParameters.Secret, source.SecureParameters.Secret); secret != "" {
		c.Env = append(c.Env, corev1.EnvVar{Name: "SECURE_DATA", ValueFrom: &corev1.EnvVarSource{
			SecretKeyRef: &corev1.SecretKeySelector{
				LocalObjectReference: corev1.LocalObjectReference{Name: secret}, Key: "SECURE_DATA",
			},
		}})
	}
	c.Env = append(c.Env, corev1.EnvVar{Name: "CMD_ARGS", Value: cmp.Or(own.CmdParameters, source.CmdParameters)})
	pod.Spec.Containers = []corev1.Container{c}
	return nil
}
