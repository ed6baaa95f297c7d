/** What some faulty programs printed. The first is the one that the page opens on. */

export const EXAMPLES = [
  {
    title: "AES: grids, from Python",
    cipher: "aes",
    key: "2b7e151628aed2a6abf7158809cf4f3c",
    block: "3243f6a8885a308d313198a2e0370734",
    log: `Encrypting one block

Round 1, State:
19 a0 9a e9
3d f4 c6 f8
e3 e2 8d 48
be 2b 2a 08

Round 1, After SubBytes:
d4 e0 b8 1e
27 bf b4 41
11 98 5d 52
ae f1 e5 30

Round 1, After ShiftRows:
d4 e0 b8 1e
41 27 bf b4
5d 52 11 98
f1 e5 30 ae

Round 1, After MixColumns:
dc 05 90 cd
40 bd de 70
27 57 75 68
82 9f 1d 49

Ciphertext: 6b31a56db5f4956e79d581e1ca8c01e5`,
  },
  {
    title: "AES: signed arrays, from Java",
    cipher: "aes",
    key: "2b7e151628aed2a6abf7158809cf4f3c",
    block: "3243f6a8885a308d313198a2e0370734",
    log: `[main] r1 start: [25, 61, -29, -66, -96, -12, -30, 43, -102, -58, -115, 42, -23, -8, 72, 8]
[main] r1 s_box: [-44, 39, 17, -82, -32, -65, -104, -15, -72, -76, 93, -27, 30, 65, 82, 48]
[main] r1 s_row: [-44, -65, 93, 48, -32, -76, 82, -82, -72, 65, 17, -15, 30, 39, -104, -27]
[main] r1 m_col: [4, 125, -127, -2, -32, -48, 2, -102, 83, -8, -56, 122, 40, 29, 38, 87]
[main] r1 k_sch: [-96, -6, -2, 23, -120, 84, 44, -79, 35, -93, 57, 57, 42, 108, 118, 5]
[main] r2 start: [-92, -121, 127, -23, 104, -124, 46, 43, 112, 91, -15, 67, 2, 113, 80, 82]`,
  },
  {
    title: "AES: the ciphertext alone",
    cipher: "aes",
    key: "2b7e151628aed2a6abf7158809cf4f3c",
    block: "3243f6a8885a308d313198a2e0370734",
    log: `82AD1FB54C4712353F81F7967B430371`,
  },
  {
    title: "AES: a bug with no name",
    cipher: "aes",
    key: "2b7e151628aed2a6abf7158809cf4f3c",
    block: "3243f6a8885a308d313198a2e0370734",
    log: `round[ 1].start  193de3bea0f4e22b9ac68d2ae9f84808
round[ 1].s_box  d42711aee0bf98f1b8b45de51e415230
round[ 2].start  a49c7ff2689f352b6b5bea43026a5049
round[ 2].s_box  49ded28945db96f17f39871a7702533b
round[ 3].start  aa8f5f0361dde3ef82d24ad26832469a
round[ 3].s_box  ac73cf7befc111df13b5d6b545235ab8
round[ 4].start  486c4eee671d9d0d4de3b138d65f58e7
round[ 4].s_box  52502f2885a404d7e311c807f6cf6a94
round[ 5].start  e0927fe8c86363c0d9b13550df560a5b
round[ 5].s_box  e14fd29be8fbfbba35c896539eb16739`,
  },
  {
    title: "AES: a correct log",
    cipher: "aes",
    key: "2b7e151628aed2a6abf7158809cf4f3c",
    block: "3243f6a8885a308d313198a2e0370734",
    log: `round[ 1].start  193de3bea0f4e22b9ac68d2ae9f84808
round[ 2].start  a49c7ff2689f352b6b5bea43026a5049
round[ 3].start  aa8f5f0361dde3ef82d24ad26832469a
round[ 4].start  486c4eee671d9d0d4de3b138d65f58e7
round[ 5].start  e0927fe8c86363c0d9b1355085b8be01
round[ 6].start  f1006f55c1924cef7cc88b325db5d50c
round[ 7].start  260e2e173d41b77de86472a9fdd28b25
round[ 8].start  5a4142b11949dc1fa3e019657a8c040c
round[ 9].start  ea835cf00445332d655d98ad8596b0c5
round[10].start  eb40f21e592e38848ba113e71bc342d2
round[10].output  3925841d02dc09fbdc118597196a0b32`,
  },
  {
    title: "DES: bit strings",
    cipher: "des",
    key: "133457799bbcdff1",
    block: "0123456789abcdef",
    log: `IP0 = 1100 1100 0000 0000 1100 1100 1111 1111 1111 0000 1010 1010 1111 0000 1010 1010
K1 = 000110 110000 001011 101111 111111 000111 000001 110010
E1 = 011110 100001 010101 010101 011110 100001 010101 010101
X1 = 011000 010001 011110 111010 100001 100110 010100 100111
S1 = 1010 1101 1111 0101 0010 1100 0100 0010
f1 = 1001 0100 1001 1011 0101 0011 1001 1100
L1 = 1111 0000 1010 1010 1111 0000 1010 1010
R1 = 0101 1000 1001 1011 1001 1111 0110 0011`,
  },
  {
    title: "DES: subkeys in hex",
    cipher: "des",
    key: "133457799bbcdff1",
    block: "0123456789abcdef",
    log: `K1 1b02effc7072
K2 79aed9dbc9e5
K3 b958bc65ea6e
K4 55fc8a42cf99
K5 942becb4bcda
K6 72add6db351d`,
  },
  {
    title: "RC6: words in decimal",
    cipher: "rc6",
    key: "2b7e151628aed2a6abf7158809cf4f3c",
    block: "3243f6a8885a308d313198a2e0370734",
    log: `round 1: A=1791675447 B=2029602470 C=1239831275 D=2016347691
round 2: A=2029602470 B=-2051058877 C=2016347691 D=-1279683582
round 3: A=-2051058877 B=76927540 C=-1279683582 D=-1764717281
round 4: A=76927540 B=-1414348778 C=-1764717281 D=2059431453
round 5: A=-1414348778 B=-319242257 C=2059431453 D=-1922803538
round 6: A=-319242257 B=-793356524 C=-1922803538 D=829788147`,
  },
] as const;
