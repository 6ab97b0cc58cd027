package bench

import (
	"context"
	"time"
)

// singles is how many releases, one after the other, give each median.
const singles = 9

type singleTimes struct {
	// toExit lasts from the apply until the post task's pod exits. jobWait lasts from then until its Job is complete.
	toExit, jobWait time.Duration
	handOffs        time.Duration
}

// whole takes the wait for the Job from the floor, because that wait is Kubernetes' own.
func (t singleTimes) whole(floor singleTimes) time.Duration { return t.toExit + floor.jobWait }

func single(ctx context.Context, r *report) error {
	floor, bookend, err := floorThenBookend(ctx)
	if err != nil {
		return err
	}
	r.slower("1 release, apply to post Job done", floor.whole(floor), bookend.whole(floor), 1.1)
	r.slower("  until the post task's pod exits", floor.toExit, bookend.toExit, 0)
	r.slower("  its three hand-offs together", floor.handOffs, bookend.handOffs, 0)
	return nil
}

// floorThenBookend times the floor on a new cluster, then starts Bookend there and times that.
func floorThenBookend(ctx context.Context) (floor, bookend singleTimes, err error) {
	err = onCluster(ctx, func(s *site) (err error) {
		if floor, err = s.singles(ctx, "floor"); err != nil {
			return err
		}
		if err := s.startBookend(ctx); err != nil {
			return err
		}
		bookend, err = s.singles(ctx, "held")
		return err
	})
	return floor, bookend, err
}

func (s *site) singles(ctx context.Context, namespace string) (singleTimes, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	d, err := s.drive(ctx, namespace)
	if err != nil {
		return singleTimes{}, err
	}
	var toExit, jobWait, together []time.Duration
	var each [3][]time.Duration
	for n := range singles {
		name := workloadName(n)
		if err := d.release(ctx, name); err != nil {
			return singleTimes{}, err
		}
		if s.watcher != nil {
			// The next release is to be alone too.
			if err := d.await(ctx, name, marked); err != nil {
				return singleTimes{}, err
			}
		}
		parts := d.handOffs(name)
		toExit = append(toExit, d.between(name, applied, podExited(post)))
		jobWait = append(jobWait, d.between(name, podExited(post), jobComplete(post)))
		together = append(together, parts[0]+parts[1]+parts[2])
		for i, part := range parts {
			each[i] = append(each[i], part)
		}
	}
	progress("  hand-offs in %s: %s, %s, %s",
		namespace, duration(median(each[0])), duration(median(each[1])), duration(median(each[2])))
	return singleTimes{median(toExit), median(jobWait), median(together)}, nil
}
