package streets

// A vehicleSize is the vehicle's height, width, length or weight, with the keys
// of one kind of limit on it.
type vehicleSize struct {
	size  float64
	keys  tagKeys
	parse func(string) float64
}

// sizesOf lists the limits that the profile must look for.
func sizesOf(p Profile, modes []string) []vehicleSize {
	var sizes []vehicleSize
	add := func(size float64, parse func(string) float64, keys ...string) {
		if size == 0 {
			return
		}
		for _, key := range keys {
			sizes = append(sizes, vehicleSize{size, directed(append(modeKeys(key+":", modes), key)), parse})
		}
	}
	add(p.Height, parseMetres, "maxheight", "maxheight:physical")
	add(p.Width, parseMetres, "maxwidth", "maxwidth:physical")
	add(p.Length, parseMetres, "maxlength")
	add(p.Weight, parseTonnes, "maxweight", "maxweightrating")
	return sizes
}

// fits reports whether the vehicle is within every limit on its size and weight.
func (r *rules) fits(t Tags, at keySet) bool {
	const rounding = 1e-9 // a vehicle exactly at a limit fits, whatever the limit's unit
	for _, s := range r.sizes {
		limit := firstLimit(t, s.keys[at], s.parse)
		if limit > 0 && s.size > limit+rounding {
			return false
		}
	}
	return true
}
