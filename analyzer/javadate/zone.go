package javadate

import "strconv"

// generalZone reads "+0100", "GMT+1:00" or a zone's name, of which we know only UTC's.
func (in *parser) generalZone() error {
	in.set('Z', 0)
	named := in.skip("GMT")
	switch sign := in.sign(); {
	case sign != 0 && named:
		return in.offset(sign, 1, ":", true)
	case sign != 0:
		return in.offset(sign, 2, "", true)
	case named, in.skip("UTC"):
		return nil
	case len(in.rest) == 1:
		return ErrMismatch
	}
	return errUnknown
}

// isoZone reads "Z", or "+01", "+0100" and "+01:00" for one, two and three letters.
func (in *parser) isoZone(count int) error {
	if in.rest[0] == 'Z' {
		in.set('Z', 0)
		in.rest = in.rest[1:]
		return nil
	}
	if sign := in.sign(); sign != 0 {
		return in.offset(sign, 2, either(count == 3, ":", ""), count > 1)
	}
	return ErrMismatch
}

func (in *parser) sign() int {
	switch {
	case in.skip("+"):
		return 1
	case in.skip("-"):
		return -1
	}
	return 0
}

func (in *parser) offset(sign, leastHourDigits int, separator string, withMinutes bool) error {
	hours, valid := in.digits(2, 23)
	if !valid && leastHourDigits == 1 {
		hours, valid = in.digits(1, 9)
	}
	minutes := 0
	if valid && withMinutes {
		if valid = in.skip(separator); valid {
			minutes, valid = in.digits(2, 59)
		}
	}
	if !valid {
		return ErrMismatch
	}
	in.set('Z', sign*(hours*millisPerHour+minutes*millisPerMinute))
	return nil
}

func (in *parser) digits(count int, most uint64) (int, bool) {
	if len(in.rest) < count {
		return 0, false
	}
	value, err := strconv.ParseUint(in.rest[:count], 10, 8)
	if err != nil || value > most {
		return 0, false
	}
	in.rest = in.rest[count:]
	return int(value), true
}
