package avro

import "github.com/connectlint/connectlint/analyzer/record"

// skip passes over a field that the reader drops. It checks as little as Java does, so corruption
// there can go unnoticed.
func (d *Reader) skip(s *Schema) (err error) {
	defer d.leave()
	if !d.enter() {
		return errTooLarge
	}
	switch s.Type {
	case Record:
		return firstError(s.Fields, func(field Field) error { return record.Within(field.Name, d.skip(field.Schema)) })
	case Union:
		branch, err := d.in.choice(len(s.Branches), "branches")
		if err != nil {
			return err
		}
		return d.skip(s.Branches[branch])
	case Array, Map:
		return d.skipItems(s)
	case Bytes, String:
		return d.in.skipBytes()
	case Enum:
		_, err = d.in.int()
	default:
		_, err = d.in.scalar(s)
	}
	return err
}

func (d *Reader) skipItems(s *Schema) error {
	for {
		count, err := d.in.long()
		if count < 0 && err == nil {
			err = d.in.skipBytes() // The block gives its size.
		}
		for left := count; left > 0 && err == nil; left-- {
			if s.Type == Map {
				err = d.in.skipBytes()
			}
			if err == nil {
				err = d.skip(s.Element)
			}
		}
		if count == 0 || err != nil {
			return err
		}
	}
}

func (in *input) skipBytes() error {
	length, err := in.long()
	if err == nil {
		_, err = in.take(max(length, 0))
	}
	return err
}
