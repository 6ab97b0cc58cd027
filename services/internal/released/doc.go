// Package released has only tests. They check that today's programs open what each release stored, and keep its names.
// The fixtures are in the repository's testdata folder, under the release's commit.
package released
