package persistence

import "github.com/cockroachdb/pebble/v2/vfs"

// DiskSpace returns the bytes that this process may still write to a folder's
// disk, and the size of that disk.
func DiskSpace(disk vfs.FS, dir string) (free, total uint64, _ error) {
	usage, err := disk.GetDiskUsage(dir)
	return usage.AvailBytes, usage.TotalBytes, err
}
