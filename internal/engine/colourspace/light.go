package colourspace

// FromLinearSRGB returns the conversion into s of amounts of sRGB's lights, which
// for other colours pass 0 and 1. It is nil if the profile only says how colours look.
// Its levels have 16 bits if deep is set, and otherwise 8.
func (s *Space) FromLinearSRGB(deep bool) func(light [3]float64) [3]uint16 {
	if s.fromXYZ == nil {
		return nil
	}
	lights := SRGB().lights.toXYZ
	if deep {
		return func(light [3]float64) [3]uint16 { return s.deepFromXYZ(lights.apply(light)) }
	}
	return func(light [3]float64) [3]uint16 {
		c := s.fromXYZ(lights.apply(light))
		return [3]uint16{uint16(c[0]), uint16(c[1]), uint16(c[2])}
	}
}
