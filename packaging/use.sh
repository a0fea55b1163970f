#!/bin/sh
# Has an installed Longlist import a dump, read a PDF and export a list in the formats that need
# files or libraries of their own: sh use.sh LONGLIST
set -eu
longlist=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export LONGLIST_LIBRARY="$work/Used.longlist" LONGLIST_HOME="$work/home"
cat > dump.txt <<'DUMP'
ToyConf 2031 Papers

This invented paper maps lichen on old walls. We propose LichenMap, a model of clean air that is fitted to photographs, and find that it is right $\frac{9}{10}$ of the time.
DUMP
cat > paper.pdf <<'PDF'
%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R
  /Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length 53>> stream
BT /F 12 Tf 72 720 Td (An invented gravestone) Tj ET
endstream endobj
trailer <</Root 1 0 R>>
startxref
0
%%EOF
PDF
cat > plan.csv <<'PLAN'
Title,Authors,Year,Section,Section date,Remark
Invented Ferns,Ida Sample,2031,Week 1,2031-03-12,Start here
PLAN
"$longlist" import dump.txt plan.csv
"$longlist" attach 1 paper.pdf
"$longlist" search pdf:gravestone | grep -q LichenMap
"$longlist" list add plan 1
for format in html docx xlsx ics latex-table list; do
    "$longlist" export --list plan --format $format --output .
done
grep -q '<mfrac>' plan.html
"$longlist" export --list plan --format references --style ieee | grep -q 'I\. Sample'
"$longlist" import plan.llist
"$longlist" check
