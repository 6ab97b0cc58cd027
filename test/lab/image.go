package lab

import (
	"archive/tar"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// The images that the lab makes.
const (
	BookendImage = "lab.local/bookend:1"
	NATSImage    = "lab.local/nats:1"
	// ScriptImage stands in for Keptn's runtimes: it runs what $SCRIPT names, a file or a URL, as a shell script.
	ScriptImage = "lab.local/script:1"
)

// Busybox returns one of the tags 1 to 9, which all name the same image.
func Busybox(tag int) string { return fmt.Sprintf("lab.local/busybox:%d", tag) }

// Image is static programs in /bin, and nothing else.
type Image struct {
	Tags []string
	// Programs are paths, or names on PATH.
	Programs []string
	// Links are other names for the first program.
	Links      []string
	Entrypoint []string
}

// NATS returns an image that, like the official one, runs the server with the arguments that it is given.
func NATS() Image {
	return Image{Tags: []string{NATSImage}, Programs: []string{"nats-server"}, Entrypoint: []string{"/bin/nats-server"}}
}

// Bookend returns an image with what the Dockerfile's has, for a node with no Docker engine beside it.
func Bookend() Image {
	return Image{
		Tags: []string{BookendImage}, Programs: []string{Bin("bookend")},
		Links: []string{"bookend-watcher", "bookend-runner", "kubectl-bookend"},
	}
}

func busyboxImages(ctx context.Context) ([]Image, error) {
	list, err := Run(ctx, "", "busybox", "--list")
	shell := Image{Programs: []string{"busybox"}, Links: strings.Fields(strings.ReplaceAll(list, "\nbusybox\n", "\n"))}
	pause := shell
	pause.Tags, pause.Entrypoint = []string{"lab.local/pause:1"}, []string{"/bin/sleep", "inf"}
	script := shell
	script.Tags = []string{ScriptImage}
	script.Entrypoint = []string{
		"sh", "-ec", `case $SCRIPT in http*) wget -q -O /tmp/script "$SCRIPT"; SCRIPT=/tmp/script; esac; sh -e "$SCRIPT"`,
	}
	for tag := 1; tag <= 9; tag++ {
		shell.Tags = append(shell.Tags, Busybox(tag))
	}
	return []Image{pause, script, shell}, err
}

func loadImages(ctx context.Context, images []Image, loader ...string) error {
	for _, image := range images {
		var archive bytes.Buffer
		if err := image.write(&archive); err != nil {
			return err
		}
		cmd := exec.CommandContext(ctx, loader[0], loader[1:]...)
		cmd.Stdin = &archive
		if out, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("load image %s: %w\n%s", image.Tags[0], err, out)
		}
	}
	return nil
}

// write gives the image in the form of `docker save`.
func (i Image) write(w io.Writer) error {
	layer, err := i.layer()
	if err != nil {
		return err
	}
	entrypoint, entrypointErr := json.Marshal(i.Entrypoint)
	tags, tagsErr := json.Marshal(i.Tags)
	config := fmt.Appendf(nil, `{"architecture":%q,"os":"linux","config":{"Env":["PATH=/bin"],"Entrypoint":%s},`+
		`"rootfs":{"type":"layers","diff_ids":["sha256:%x"]}}`, runtime.GOARCH, entrypoint, sha256.Sum256(layer))
	manifest := fmt.Appendf(nil, `[{"Config":"config.json","RepoTags":%s,"Layers":["layer.tar"]}]`, tags)
	t := tar.NewWriter(w)
	return errors.Join(entrypointErr, tagsErr,
		addFile(t, "config.json", config), addFile(t, "manifest.json", manifest), addFile(t, "layer.tar", layer), t.Close())
}

func (i Image) layer() ([]byte, error) {
	var layer bytes.Buffer
	t := tar.NewWriter(&layer)
	errs := []error{
		t.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: "bin/", Mode: 0o755}),
		t.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: "tmp/", Mode: 0o1777}),
	}
	for _, program := range i.Programs {
		path, err := exec.LookPath(program)
		if err != nil {
			return nil, err
		}
		content, err := os.ReadFile(path)
		errs = append(errs, err, addFile(t, "bin/"+filepath.Base(program), content))
	}
	for _, link := range i.Links {
		errs = append(errs, t.WriteHeader(&tar.Header{
			Typeflag: tar.TypeSymlink, Name: "bin/" + link, Linkname: filepath.Base(i.Programs[0]),
		}))
	}
	err := errors.Join(append(errs, t.Close())...)
	return layer.Bytes(), err
}

func addFile(t *tar.Writer, name string, content []byte) error {
	if err := t.WriteHeader(&tar.Header{Name: name, Mode: 0o755, Size: int64(len(content))}); err != nil {
		return err
	}
	_, err := t.Write(content)
	return err
}
