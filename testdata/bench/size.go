package main

import (
	"fmt"
	"os"
	"path/filepath"
)

// size builds the tracker in its own module, so that the peers' versions do not count.
func (b *bench) size() error {
	var megabytes []float64
	path := filepath.Join(b.dir, "bin", "tracker")
	for _, flags := range []string{"", "-s -w"} {
		if _, err := run("go", "-C", "../..", "build", "-ldflags="+flags, "-o", path, "./cmd/tracker"); err != nil {
			return err
		}
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		megabytes = append(megabytes, float64(info.Size())/1e6)
	}
	b.note("The tracker's binary", fmt.Sprintf("%.1f MB, or %.1f MB stripped", megabytes[0], megabytes[1]))
	return nil
}
