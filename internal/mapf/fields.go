package mapf

import "slices"

// sharedField is a field that all agents with its goal use.
type sharedField struct {
	*field
	users      int
	isOutdated bool // the floor has changed where it has been
}

// fieldCache lends fields by goal. Those that nobody uses are kept, until another goal needs their memory.
type fieldCache struct {
	floor  *Floor
	most   int // that memory allows
	all    []*sharedField
	byGoal roster         // places in all
	spare  []*sharedField // the unused, those that have been so longest first
}

// reserve makes fields in advance, so that a new goal allocates nothing.
func (c *fieldCache) reserve(count int) {
	for len(c.all) < min(count, c.most) {
		fd := &sharedField{field: newField(c.floor, noCell)}
		fd.frontier = slices.Grow(fd.frontier, 4*c.floor.columns)
		c.all, c.spare = append(c.all, fd), append(c.spare, fd)
	}
}

// acquire returns nil if every field is in use for another goal.
func (c *fieldCache) acquire(goal Cell) *sharedField {
	if c.byGoal.at(goal) == nobody {
		if len(c.spare) == 0 {
			return nil
		}
		fd := c.spare[0]
		c.byGoal.set(fd.goal, nobody)
		c.byGoal.set(goal, int32(slices.Index(c.all, fd)))
		fd.renew(goal)
	}
	fd := c.all[c.byGoal.at(goal)]
	if fd.users == 0 {
		i := slices.Index(c.spare, fd)
		c.spare = slices.Delete(c.spare, i, i+1)
	}
	fd.users++
	return fd
}

func (c *fieldCache) release(fd *sharedField) {
	if fd == nil {
		return
	}
	fd.users--
	if fd.users == 0 {
		c.spare = append(c.spare, fd)
	}
}

// outdate follows a change to the steps into some cell.
func (c *fieldCache) outdate(into Cell) {
	for _, fd := range c.all {
		fd.isOutdated = fd.isOutdated || fd.hasSeen(into)
	}
}

func (fd *sharedField) renew(goal Cell) {
	fd.restart(goal)
	fd.isOutdated = false
}
