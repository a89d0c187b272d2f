package waymark

import (
	"bytes"
	"context"
	"hash/maphash"
	"sync"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// updater is a [WorkingSetStore] that can change a working set in one step, among all the processes that share it.
type updater interface {
	Update(ctx context.Context, caller string, change func(latest []byte) []byte) error
}

// lockingUpdater updates through any other store, one call of a caller at a time within this process.
type lockingUpdater struct{ WorkingSetStore }

var (
	callerLocks [256]sync.Mutex // by the hash of a caller's id
	callerSeed  = maphash.MakeSeed()
)

func (u lockingUpdater) Update(ctx context.Context, caller string, change func(latest []byte) []byte) error {
	lock := &callerLocks[maphash.String(callerSeed, caller)%uint64(len(callerLocks))]
	lock.Lock()
	defer lock.Unlock()
	latest, err := u.Load(ctx, caller)
	if err != nil {
		return err
	}
	return u.Save(ctx, caller, change(latest))
}

// onto returns the latest working set with the fields that this call has set or removed.
func (w *workingSet) onto(latest []byte) []byte {
	merged, err := jsontree.Scan(string(latest), jsontree.MaxDepth)
	if err != nil || merged.Kind != jsontree.Object || bytes.Equal(latest, w.stored) {
		return w.current
	}
	before, _ := jsontree.Scan(string(w.stored), jsontree.MaxDepth)
	after, _ := jsontree.Scan(string(w.current), jsontree.MaxDepth)
	for _, field := range before.All() {
		if after.Get(field.Key) == nil {
			merged.Remove(field.Key)
		}
	}
	for _, field := range after.All() {
		if was := before.Get(field.Key); was == nil || !bytes.Equal(was.JSON(), field.JSON()) {
			merged.Set(field.Key, field)
		}
	}
	return merged.JSON()
}
