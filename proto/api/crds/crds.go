// Package crds holds the CustomResourceDefinitions of Bookend's types.
package crds

import "embed"

// Files has one YAML file for each definition.
//
//go:embed *.yaml
var Files embed.FS
