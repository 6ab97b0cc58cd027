package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/bookend-dev/bookend/services/internal/workload"
)

// checkReadable returns an error while one of the key's Releases cannot be read, because a decision needs all of it.
// It lets such a Release be deleted.
func (s *Session) checkReadable(ctx context.Context) error {
	histories, err := s.Inventory.Releases.Histories(ctx, s.Key)
	for _, history := range histories {
		for _, rel := range history {
			unreadable := workload.Unreadable(rel)
			if unreadable == nil {
				continue
			}
			if rel.DeletionTimestamp != nil {
				return errors.Join(s.Cluster.DeleteRelease(ctx, rel), errors.New("an unreadable Release is being deleted"))
			}
			err = fmt.Errorf("nothing is released until Release %s is deleted: %w", rel.Name, unreadable)
			Announcer{s.Ledger(history)}.Warn("ReleaseUnreadable", err.Error())
		}
	}
	return err
}
