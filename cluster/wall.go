package cluster

import "time"

// wall is the time of day, as actors see it. Only a build with faults replaces it.
var wall = time.Now
