package command

import (
	// The image holds nothing but the programs, so they carry the public certificate authorities for a system that has
	// none.
	_ "golang.org/x/crypto/x509roots/fallback"
)
