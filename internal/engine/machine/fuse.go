package machine

// fused returns the roots with pairs of steps made one, where nothing else reads the first.
func (c *compiler) fused(roots []*value) []*value {
	order, uses := c.order(roots)
	f, made := fuser{c, uses}, map[*value]*value{}
	for _, v := range order {
		made[v] = &value{operation: f.fuse(v)}
		for i, operand := range made[v].operands {
			if made[operand] != nil {
				made[v].operands[i] = made[operand]
			}
		}
	}
	out := make([]*value, len(roots))
	for i, root := range roots {
		out[i] = made[root]
	}
	return out
}

type fuser struct {
	*compiler
	uses map[*value]int
}

// only reports whether v has the code, and one reader.
func (f fuser) only(v *value, c code) bool { return v.code == c && f.uses[v] == 1 }

// productOfSlots reports whether both factors are in memory anyway. Otherwise one is in the
// accumulator, where it is best multiplied.
func (f fuser) productOfSlots(v *value) bool {
	return f.only(v, mulShort) && f.uses[v.operands[0]] != 1 && f.uses[v.operands[1]] != 1
}

func (f fuser) fuse(v *value) operation {
	switch a, b := v.operands[0], v.operands[1]; v.code {
	case add:
		if f.productOfSlots(b) {
			return plusProduct(a, b.operands[0], b.operands[1])
		}
		if f.productOfSlots(a) {
			return plusProduct(b, a.operands[0], a.operands[1])
		}
	case sub:
		if f.productOfSlots(b) && b.operands[1].code == constant && b.operands[1].k > 0 {
			return operation{code: addTimes, operands: [4]*value{a, b.operands[0]}, k: -b.operands[1].k}
		}
	case shr:
		if f.only(a, add) && f.fuse(a).code == add {
			return operation{code: addShr, operands: a.operands, k: v.k}
		}
	case xor:
		if f.only(b, shrUnsigned) && b.operands[0] == a {
			return operation{code: xorShr, operands: [4]*value{a}, k: b.k}
		}
	}
	return v.operation
}

func plusProduct(sum, a, b *value) operation {
	if b.code == constant {
		return operation{code: addTimes, operands: [4]*value{sum, a}, k: b.k}
	}
	return operation{code: addProduct, operands: [4]*value{sum, a, b}}
}
