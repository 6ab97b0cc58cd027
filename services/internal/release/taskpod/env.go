package taskpod

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// The kubelet expands $(NAME) from the variables that come earlier in the list, so their order matters.

// reference also matches the escape $$, so that the text after one is not taken for a reference.
var reference = regexp.MustCompile(`\$\$|\$\(([^)]+)\)`)

func refersTo(v corev1.EnvVar, name string) bool {
	return slices.ContainsFunc(reference.FindAllStringSubmatch(v.Value, -1), func(m []string) bool { return m[1] == name })
}

// override puts each of the task's variables in the place of the container's own, or else at the end.
func override(env, overrides []corev1.EnvVar) []corev1.EnvVar {
	for _, v := range overrides {
		at := len(env)
		for i, old := range env {
			if old.Name == v.Name {
				at = i + 1
			}
		}
		before := env[:at]
		if !refersTo(v, v.Name) {
			// A value like $(URL)?pool=off builds on the old one, which then has to stay.
			before = slices.DeleteFunc(slices.Clone(before), func(old corev1.EnvVar) bool { return old.Name == v.Name })
		}
		env = slices.Concat(before, []corev1.EnvVar{v}, env[at:])
	}
	return env
}

// orderEnv moves each variable that the task has set ahead of those that use it, and behind those that it uses.
// whole is the template as it was before the task changed it.
func orderEnv(spec *corev1.PodSpec, whole *corev1.PodTemplateSpec) error {
	for c := range containers(spec) {
		var original []corev1.EnvVar
		if was := cmp.Or(named(whole.Spec.Containers, c.Name), named(whole.Spec.InitContainers, c.Name)); was != nil {
			original = was.Env
		}
		o := &envOrder{env: c.Env, placed: make([]bool, len(c.Env))}
		for _, v := range c.Env {
			o.ofTask = append(o.ofTask, !slices.ContainsFunc(original, func(old corev1.EnvVar) bool {
				return reflect.DeepEqual(old, v)
			}))
		}
		for i := range c.Env {
			if err := o.place(i, nil); err != nil {
				return fmt.Errorf("job.env: %w", err)
			}
		}
		c.Env = o.sorted
	}
	return nil
}

// envOrder sorts one container's variables.
type envOrder struct {
	env, sorted    []corev1.EnvVar
	ofTask, placed []bool
}

// place adds a variable after those that it needs. users are the variables that are waiting for it.
func (o *envOrder) place(i int, users []int) error {
	if o.placed[i] {
		return nil
	}
	if slices.Contains(users, i) {
		return fmt.Errorf("the values of %s and %s use each other", o.env[i].Name, o.env[users[len(users)-1]].Name)
	}
	for j := range o.env {
		if o.needs(i, j) {
			if err := o.place(j, append(users, i)); err != nil {
				return err
			}
		}
	}
	o.placed[i], o.sorted = true, append(o.sorted, o.env[i])
	return nil
}

// needs leaves the workload's own references to later variables as they are: its pods do not resolve those either.
func (o *envOrder) needs(i, j int) bool {
	if o.env[i].Name == o.env[j].Name {
		return j < i
	}
	return (j < i || o.ofTask[i] || o.ofTask[j]) && strings.Contains(o.env[i].Value, "$(") &&
		refersTo(o.env[i], o.env[j].Name)
}

// PrependEnv gives every container these variables, ahead of its own so that those and its arguments can use them.
func PrependEnv(spec *corev1.PodSpec, env []corev1.EnvVar) {
	for c := range containers(spec) {
		c.Env = slices.Concat(env, c.Env)
	}
}
