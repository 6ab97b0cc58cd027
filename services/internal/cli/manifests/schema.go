package manifests

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"sigs.k8s.io/yaml"

	"github.com/bookend-dev/bookend/proto/api/crds"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// schema checks one of Bookend's kinds with the API server's own code.
type schema struct {
	namespaced bool
	structural *structuralschema.Structural
	values     validation.SchemaValidator
	rules      *cel.Validator
}

// loadSchema reads the CRD of a kind from those that this program has.
func loadSchema(kind string) (*schema, error) {
	data, err := crds.Files.ReadFile(v1alpha1.GroupVersion.Group + "_" + strings.ToLower(kind) + "s.yaml")
	var crd apiextensionsv1.CustomResourceDefinition
	if err := cmp.Or(err, yaml.Unmarshal(data, &crd)); err != nil {
		return nil, err
	}
	var props apiextensions.JSONSchemaProps
	err = apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(
		crd.Spec.Versions[0].Schema.OpenAPIV3Schema, &props, nil)
	structural, structuralErr := structuralschema.NewStructural(&props)
	values, _, valuesErr := validation.NewSchemaValidator(&props)
	if err := errors.Join(err, structuralErr, valuesErr); err != nil {
		return nil, err
	}
	return &schema{
		namespaced: crd.Spec.Scope == apiextensionsv1.NamespaceScoped, structural: structural, values: values,
		rules: cel.NewValidator(structural, true, celconfig.PerCallLimit),
	}, nil
}

// check returns why the API server would refuse the manifest. Like the server, it fills in the defaults first.
func (s *schema) check(ctx context.Context, manifest *unstructured.Unstructured) error {
	content := manifest.Object
	defaulting.PruneNonNullableNullsWithoutDefaults(content, s.structural)
	defaulting.Default(content, s.structural)
	errs := slices.Concat(
		apivalidation.ValidateObjectMetaAccessor(manifest, s.namespaced, apivalidation.NameIsDNSSubdomain,
			field.NewPath("metadata")),
		validation.ValidateCustomResource(nil, content, s.values),
		listtype.ValidateListSetsAndMaps(nil, s.structural, content),
	)
	if len(errs) == 0 {
		// The rules take the types for granted.
		errs, _ = s.rules.Validate(ctx, nil, s.structural, content, nil, celconfig.RuntimeCELCostBudget)
	}
	return errs.ToAggregate()
}
