package hold

const (
	// FieldManager is that of Bookend's writes. Anyone can use it, so admission also looks at the user.
	FieldManager = "bookend"

	// ConfigName is the name of the MutatingWebhookConfiguration.
	ConfigName = "bookend"
	// ReleasesWebhook is the one webhook that stays while Bookend is suspended. It guards the record of who did what.
	ReleasesWebhook = "releases.bookend.dev"
	// NamespacesWebhook is there only while the watcher reads Keptn's formats.
	NamespacesWebhook = "namespaces.bookend.dev"
)
