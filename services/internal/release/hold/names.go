package hold

const (
	// FieldManager marks Bookend's own writes, the only ones that may change its annotations.
	FieldManager = "bookend"

	// ConfigName is the name of the MutatingWebhookConfiguration.
	ConfigName = "bookend"
	// ReleasesWebhook is the one webhook that stays while Bookend is suspended. It guards the record of who did what.
	ReleasesWebhook = "releases.bookend.dev"
	// NamespacesWebhook is there only while the watcher reads Keptn's formats.
	NamespacesWebhook = "namespaces.bookend.dev"
)
