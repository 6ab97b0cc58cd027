package keptn

import (
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type props = apiextensionsv1.JSONSchemaProps

func object(properties map[string]props) props {
	// Keptn has more fields than Bookend reads, and its manifests must apply as they are.
	return props{Type: "object", Properties: properties, XPreserveUnknownFields: new(true)}
}

func listOf(item props) props {
	return props{Type: "array", Items: &apiextensionsv1.JSONSchemaPropsOrArray{Schema: &item}}
}

// specSchemas give the type of each field that Bookend reads, since a value of another type would stop its watch.
func specSchemas() map[string]props {
	text, number, flag := props{Type: "string"}, props{Type: "integer", Format: "int32"}, props{Type: "boolean"}
	texts, textMap := listOf(text), props{
		Type: "object", AdditionalProperties: &apiextensionsv1.JSONSchemaPropsOrBool{Allows: true, Schema: &text},
	}
	ref := object(map[string]props{"name": text, "namespace": text})
	source := object(map[string]props{"code": text, "url": text})
	parameters := object(map[string]props{"map": textMap, "secret": text})
	script := object(map[string]props{
		"inline": source, "httpRef": source, "configMapRef": ref, "functionRef": ref,
		"parameters": parameters, "secureParameters": parameters, "cmdParameters": text,
	})
	task := object(map[string]props{
		"container": object(nil), "python": script, "deno": script, "retries": number, "timeout": text,
		"ttlSecondsAfterFinished": number,
		"serviceAccount":          ref, "automountServiceAccountToken": object(map[string]props{"type": flag}),
		"imagePullSecrets": listOf(ref),
	})
	task.XValidations = apiextensionsv1.ValidationRules{{
		Rule:    "[has(self.container), has(self.python), has(self.deno)].filter(x, x).size() == 1",
		Message: "set exactly one of container, python and deno",
	}}
	return map[string]props{
		kindTaskDefinition: task,
		"KeptnApp": object(map[string]props{
			"version": text, "revision": number, "workloads": listOf(object(map[string]props{"name": text, "version": text})),
		}),
		"KeptnAppContext": object(map[string]props{
			"preDeploymentTasks": texts, "postDeploymentTasks": texts, "preDeploymentEvaluations": texts,
			"postDeploymentEvaluations": texts,
			"promotionTasks":            texts, "metadata": textMap,
		}),
		kindEvaluationDefinition: object(map[string]props{
			"objectives": listOf(object(map[string]props{"keptnMetricRef": ref, "evaluationTarget": text})), "retries": number,
			"retryInterval": text,
		}),
		"KeptnMetric": object(map[string]props{
			"provider": ref, "query": text,
			"range": object(map[string]props{"interval": text, "step": text, "aggregation": text}),
		}),
		"KeptnMetricsProvider": object(map[string]props{
			"type": text, "targetServer": text, "secretKeyRef": ref, "insecureSkipTlsVerify": flag,
		}),
		"KeptnConfig": object(map[string]props{"blockDeployment": flag, "observabilityTimeout": text}),
	}
}

// Definitions returns CRDs for a cluster that lacks Keptn's own.
func Definitions() []*apiextensionsv1.CustomResourceDefinition {
	var all []*apiextensionsv1.CustomResourceDefinition
	for _, k := range allKinds() {
		plural := strings.ToLower(k.Kind) + "s"
		schema := &props{Type: "object", Properties: map[string]props{"spec": specSchemas()[k.Kind], "status": object(nil)}}
		if k.Kind == kindTaskDefinition {
			schema.Required = []string{"spec"}
		}
		all = append(all, &apiextensionsv1.CustomResourceDefinition{
			TypeMeta: metav1.TypeMeta{
				APIVersion: apiextensionsv1.SchemeGroupVersion.String(), Kind: "CustomResourceDefinition",
			},
			ObjectMeta: metav1.ObjectMeta{
				Name: plural + "." + k.Group, Labels: map[string]string{"app.kubernetes.io/name": "bookend"},
			},
			Spec: apiextensionsv1.CustomResourceDefinitionSpec{
				Group: k.Group, Scope: apiextensionsv1.NamespaceScoped,
				Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: k.Kind, Plural: plural},
				Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{
					Name: k.Version, Served: true, Storage: true,
					Schema: &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: schema},
				}},
			},
		})
	}
	return all
}
