package bench

import (
	"context"
	"time"
)

// singles is how many releases, one after the other, give each median.
const singles = 9

type singleTimes struct{ whole, handOffs time.Duration }

func single(ctx context.Context, r *report) error {
	var floor, eager, bookend singleTimes
	err := onCluster(ctx, func(s *site) (err error) {
		if floor, err = s.singles(ctx, "floor", jobComplete(pre)); err != nil {
			return err
		}
		eager, bookend, err = s.eagerThenBookend(ctx)
		return err
	})
	if err != nil {
		return err
	}
	r.slower("1 release, apply to post Job done", floor.whole, bookend.whole, 1.1)
	r.slower("  against a floor that goes on at the pod's exit, as Bookend does", eager.whole, bookend.whole, 0)
	r.slower("Its three hand-offs together", floor.handOffs, bookend.handOffs, 4)
	return nil
}

// eagerThenBookend times a floor that goes on at the pod's exit, then starts Bookend on the same cluster and times
// that.
func (s *site) eagerThenBookend(ctx context.Context) (eager, bookend singleTimes, err error) {
	if eager, err = s.singles(ctx, "eager", podExited(pre)); err != nil {
		return eager, bookend, err
	}
	if err := s.startBookend(ctx); err != nil {
		return eager, bookend, err
	}
	bookend, err = s.singles(ctx, "held", podExited(pre))
	return eager, bookend, err
}

func (s *site) singles(ctx context.Context, namespace string, preDone mark) (singleTimes, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	d, err := s.drive(ctx, namespace)
	if err != nil {
		return singleTimes{}, err
	}
	d.preDone = preDone
	var whole, together []time.Duration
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
		whole, together = append(whole, d.between(name, applied, jobComplete(post))), append(together,
			parts[0]+parts[1]+parts[2])
		for i, part := range parts {
			each[i] = append(each[i], part)
		}
	}
	progress("  hand-offs in %s: %s, %s, %s",
		namespace, duration(median(each[0])), duration(median(each[1])), duration(median(each[2])))
	return singleTimes{median(whole), median(together)}, nil
}
