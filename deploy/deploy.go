// Package deploy lets the programs read the chart's files, so that nothing is written twice.
package deploy

import _ "embed" // It is needed for the directive below.

// Webhooks is the template of the webhook configurations.
//
//go:embed helm/bookend/templates/_webhooks.tpl
var Webhooks string
