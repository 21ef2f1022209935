"""A graph's id from a link that people may hold. It must open, as it is, in every release."""

FROZEN = (
    "g1-eNpdUFEKwjAMvYrkO0h1G8L-VPQC-qX4UbXM4Wxhy5ginshjeDFf6vTDhpe0ea9NkztJKZWjnNZdGEhdWl9UriE"
    "mH46I-ZamOMyAObAJryfCAljSjukKwcgYw9ElxmSc6W7yddDcVIMsp9lH07tfDpomtPUhljMMhsecwFIwYuvCiTKa1"
    "XzKKAKmc2Vx6hkzVNYMk7-Fp2AQW0Fv-1a0xp3E2Uu8p4YmInxbVbsH09mHzmMgUYQPhNXB6oSkbt3jDZ_5UJEz"
)
