package main

// A shape says how an instruction's result compares with its sources.
type shape int

const (
	same      shape = iota
	long            // lanes twice as wide, from half of each source
	wide            // the same, but the first source is wide already
	narrowing       // lanes half as wide, into half of the result
	across          // one value from all lanes
)

// An instruction has its encoding with every operand zero.
type instruction struct {
	mnemonic string
	shape    shape
	bits     uint32
}

var (
	ABS      = instruction{"abs", same, 0x0e20b800}
	ADD      = instruction{"add", same, 0x0e208400}
	AND      = instruction{"and", same, 0x0e201c00}
	BIF      = instruction{"bif", same, 0x2ee01c00}
	BIT      = instruction{"bit", same, 0x2ea01c00}
	CMEQ     = instruction{"cmeq", same, 0x2e208c00}
	CMHI     = instruction{"cmhi", same, 0x2e203400}
	CMHS     = instruction{"cmhs", same, 0x2e203c00}
	CMTST    = instruction{"cmtst", same, 0x0e208c00}
	EOR      = instruction{"eor", same, 0x2e201c00}
	FCVTNU   = instruction{"fcvtnu", same, 0x2e21a800}
	FCVTZU   = instruction{"fcvtzu", same, 0x2ea1b800}
	FDIV     = instruction{"fdiv", same, 0x2e20fc00}
	FSQRT    = instruction{"fsqrt", same, 0x2ea1f800}
	MLA      = instruction{"mla", same, 0x0e209400}
	MLS      = instruction{"mls", same, 0x2e209400}
	MUL      = instruction{"mul", same, 0x0e209c00}
	NEG      = instruction{"neg", same, 0x2e20b800}
	ORR      = instruction{"orr", same, 0x0ea01c00}
	REV16    = instruction{"rev16", same, 0x0e201800}
	REV64    = instruction{"rev64", same, 0x0e200800}
	SHL      = instruction{"shl", same, 0x0f005400}
	SHSUB    = instruction{"shsub", same, 0x0e202400}
	SMAX     = instruction{"smax", same, 0x0e206400}
	SMIN     = instruction{"smin", same, 0x0e206c00}
	SQADD    = instruction{"sqadd", same, 0x0e200c00}
	SQDMULH  = instruction{"sqdmulh", same, 0x0e20b400}
	SQRDMULH = instruction{"sqrdmulh", same, 0x2e20b400}
	SRSHR    = instruction{"srshr", same, 0x0f002400}
	SSHL     = instruction{"sshl", same, 0x0e204400}
	SSHR     = instruction{"sshr", same, 0x0f000400}
	SUB      = instruction{"sub", same, 0x2e208400}
	TRN1     = instruction{"trn1", same, 0x0e002800}
	TRN2     = instruction{"trn2", same, 0x0e006800}
	UABD     = instruction{"uabd", same, 0x2e207400}
	UCVTF    = instruction{"ucvtf", same, 0x2e21d800}
	UHADD    = instruction{"uhadd", same, 0x2e200400}
	UMAX     = instruction{"umax", same, 0x2e206400}
	UMIN     = instruction{"umin", same, 0x2e206c00}
	UQADD    = instruction{"uqadd", same, 0x2e200c00}
	UQSUB    = instruction{"uqsub", same, 0x2e202c00}
	URHADD   = instruction{"urhadd", same, 0x2e201400}
	URSHL    = instruction{"urshl", same, 0x2e205400}
	URSHR    = instruction{"urshr", same, 0x2f002400}
	URSRA    = instruction{"ursra", same, 0x2f003400}
	USHR     = instruction{"ushr", same, 0x2f000400}
	USRA     = instruction{"usra", same, 0x2f001400}
	UZP1     = instruction{"uzp1", same, 0x0e001800}
	UZP2     = instruction{"uzp2", same, 0x0e005800}
	ZIP1     = instruction{"zip1", same, 0x0e003800}
	ZIP2     = instruction{"zip2", same, 0x0e007800}

	SHLL  = instruction{"shll", long, 0x2e213800}
	SMLAL = instruction{"smlal", long, 0x0e208000}
	SMULL = instruction{"smull", long, 0x0e20c000}
	SSUBL = instruction{"ssubl", long, 0x0e202000}
	UADDL = instruction{"uaddl", long, 0x2e200000}
	UMLAL = instruction{"umlal", long, 0x2e208000}
	UMLSL = instruction{"umlsl", long, 0x2e20a000}
	UMULL = instruction{"umull", long, 0x2e20c000}
	USHLL = instruction{"ushll", long, 0x2f00a400}
	USUBL = instruction{"usubl", long, 0x2e202000}

	SADDW = instruction{"saddw", wide, 0x0e201000}
	SSUBW = instruction{"ssubw", wide, 0x0e203000}
	UADDW = instruction{"uaddw", wide, 0x2e201000}

	ADDHN    = instruction{"addhn", narrowing, 0x0e204000}
	RSHRN    = instruction{"rshrn", narrowing, 0x0f008c00}
	SHRN     = instruction{"shrn", narrowing, 0x0f008400}
	SQRSHRN  = instruction{"sqrshrn", narrowing, 0x0f009c00}
	SQRSHRUN = instruction{"sqrshrun", narrowing, 0x2f008c00}
	SQSHRN   = instruction{"sqshrn", narrowing, 0x0f009400}
	SQSHRUN  = instruction{"sqshrun", narrowing, 0x2f008400}
	SQXTUN   = instruction{"sqxtun", narrowing, 0x2e212800}
	UQRSHRN  = instruction{"uqrshrn", narrowing, 0x2f009c00}
	UQXTN    = instruction{"uqxtn", narrowing, 0x2e214800}

	ADDV  = instruction{"addv", across, 0x0e31b800}
	UMAXV = instruction{"umaxv", across, 0x2e30a800}
	UMINV = instruction{"uminv", across, 0x2e31a800}
)

// byLane has the encodings of the multiplies whose last source is one lane.
var byLane = map[instruction]uint32{SMLAL: 0x0f002000, SMULL: 0x0f00a000, UMLAL: 0x2f002000, UMULL: 0x2f00a000}
