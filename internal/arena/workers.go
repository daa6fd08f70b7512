package arena

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// inParallel calls work for each index of a span, starting them in order, with
// so many at once. The first error cancels the others.
func inParallel(ctx context.Context, jobs int, indices span, work func(ctx context.Context, index int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var taken atomic.Int64
	for range min(jobs, indices.len()) {
		group.Go(func() error {
			for ctx.Err() == nil {
				index := indices.first + int(taken.Add(1)) - 1
				if index >= indices.end {
					return nil
				}
				if err := work(ctx, index); err != nil {
					return err
				}
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}
