package fault

import "fmt"

// Version checks the Version of a saved form, such as "GridData", of which this release knows 1 to newest.
func Version(form string, version, newest int) error {
	switch {
	case version == 0:
		return fmt.Errorf("the %s has no Version: it is empty, or was not made by Data", form)
	case version < 0 || version > newest:
		return fmt.Errorf("the %s has the unknown Version %d: this release reads up to %d", form, version, newest)
	}
	return nil
}
