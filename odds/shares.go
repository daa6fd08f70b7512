package odds

const humanShare, borderShare, apartShare = 0.09, 0.04, 0.012
