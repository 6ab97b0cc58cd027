package bench

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/proto/subject"
)

const (
	recordedSpace    = "history"
	recordedReleases = 20
	million          = 1_000_000
)

// recording is the events of one workload's real releases.
type recording struct {
	uid      types.UID
	releases [][]*nats.Msg
}

func (s *site) record(ctx context.Context) (recording, error) {
	if err := s.namespace(ctx, recordedSpace); err != nil {
		return recording{}, err
	}
	conn, err := nats.Connect(s.nats.NATS)
	if err != nil {
		return recording{}, err
	}
	defer conn.Close()
	events, err := conn.SubscribeSync(subject.All)
	if err != nil {
		return recording{}, err
	}
	deployments := s.kube.AppsV1().Deployments(recordedSpace)
	d, err := deployments.Create(ctx, deployment(workloadName(0)), metav1.CreateOptions{})
	if err != nil {
		return recording{}, err
	}
	past, seen := recording{uid: d.UID}, map[string]bool{}
	for {
		var release []*nats.Msg
		for len(release) == 0 || !strings.Contains(release[len(release)-1].Subject, string(subject.ReleaseSucceeded)) {
			msg, err := events.NextMsg(stall)
			if err != nil {
				return past, err
			}
			// A plain subscription also gets the repeats that the stream drops.
			if id := msg.Header.Get(jetstream.MsgIDHeader); !seen[id] {
				seen[id], release = true, append(release, msg)
			}
		}
		if past.releases = append(past.releases, release); len(past.releases) == recordedReleases {
			return past, nil
		}
		next := fmt.Appendf(nil,
			`[{"op":"replace","path":"/spec/template/spec/containers/0/image","value":"lab.local/app:%d"}]`, len(past.releases))
		if _, err := deployments.Patch(ctx, d.Name, types.JSONPatchType, next, metav1.PatchOptions{}); err != nil {
			return past, err
		}
	}
}

// copyTo stores the releases under other names, as many as make a million events.
// Each round has one release of every workload, so a workload's history is spread over the whole stream.
func (past recording) copyTo(ctx context.Context, url string) (*jetstream.StreamState, error) {
	q, err := openQueue(ctx, url)
	if err != nil {
		return nil, err
	}
	defer q.Conn().Close()
	workloads := million/len(slices.Concat(past.releases...)) + 1
	for _, release := range past.releases {
		for n := range workloads {
			for _, msg := range release {
				body := bytes.ReplaceAll(msg.Data, []byte(workloadName(0)), []byte(workloadName(n)))
				body = bytes.ReplaceAll(body, []byte(past.uid), fmt.Appendf(nil, "%.30s%06d", past.uid, n))
				renamed := strings.ReplaceAll(msg.Subject, workloadName(0), workloadName(n))
				if _, err := q.PublishAsync(renamed, body, jetstream.WithStallWait(stall)); err != nil {
					return nil, err
				}
			}
		}
	}
	select {
	case <-q.PublishAsyncComplete():
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	stream, err := q.Stream(ctx, subject.Stream)
	if err != nil {
		return nil, err
	}
	return &stream.CachedInfo().State, nil
}
