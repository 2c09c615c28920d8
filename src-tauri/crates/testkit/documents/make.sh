#!/bin/sh
# Makes the documents in made/ with other programs, from the text below. They are committed, so the
# tests need none of these: LibreOffice (Writer and Calc), zimwriterfs, ffmpeg and ImageMagick.
set -eu
made=$(cd "$(dirname "$0")" && pwd)/made
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$made" "$work/wiki"
cd "$work"
office() { soffice --headless "-env:UserInstallation=file://$work/profile" "$@" >/dev/null; }

cat >boiler.html <<'END'
<meta charset="utf-8"><title>Boiler handbook</title>
<h1>Boiler handbook</h1>
<p>The boiler is in the cellar, behind the café’s old sign. Have it serviced every autumn.</p>
<h1 style="page-break-before: always">Pressure</h1>
<p>When the gauge falls below one bar, open the blue filling valve until the needle shows 1.5 bar.
Then bleed the radiators, starting with the highest.</p>
<p>Проверяйте давление каждую неделю.</p>
<p>Thermostat password: Qv7mZp2xLr9w</p>
END
office --convert-to odt:writer8 --infilter='HTML (StarWriter)' boiler.html
office --convert-to pdf --outdir "$made" boiler.odt
office --convert-to epub --outdir "$made" boiler.odt
office --convert-to html --outdir "$made" boiler.odt
cp boiler.odt locked.odt
office --convert-to \
  'pdf:writer_pdf_Export:{"EncryptFile":{"type":"boolean","value":"true"},"DocumentOpenPassword":{"type":"string","value":"cellar"}}' \
  --outdir "$made" locked.odt
cp boiler.odt no-printing.odt
office --convert-to \
  'pdf:writer_pdf_Export:{"RestrictPermissions":{"type":"boolean","value":"true"},"PermissionPassword":{"type":"string","value":"cellar"},"Printing":{"type":"long","value":"0"}}' \
  --outdir "$made" no-printing.odt

convert -size 48x48 pattern:checkerboard -strip wiki/icon.png
echo '<img src="wiki/icon.png">' >scan.html
office --convert-to pdf --infilter='HTML (StarWriter)' --outdir "$made" scan.html

cat >stores.csv <<'END'
Boat stores
,
Item,Place,Left,Password
Fuse 5 A,"Chart table, top drawer",4,
Impeller,Engine room,2,
Radio,Wheelhouse,1,marzipan
END
office --convert-to ods stores.csv
# Semicolons, in UTF-16.
office --convert-to 'csv:Text - txt - csv (StarCalc):59,34,65535' --outdir "$made" stores.ods

page() { echo "<!doctype html><meta charset=utf-8><title>$2</title><h1>$2</h1><p>$3</p>" >"wiki/$1"; }
page index.html 'Coast notes' 'Notes on the coast.'
page Bell_Rock_Lighthouse.html 'Bell Rock Lighthouse' 'It stands on a reef that the tide covers twice a day.'
page Tide.html 'Tide' 'The rise and fall of the sea.'
echo '<title>Inchcape</title><meta http-equiv="refresh" content="0;url=Bell_Rock_Lighthouse.html">' >wiki/Inchcape.html
rm -f "$made/coast.zim"
zimwriterfs --welcome=index.html --illustration=icon.png --language=eng --name=coast --title='Coast notes' \
  --description='Notes on the coast' --creator=Skerry --publisher=Skerry --withoutFTIndex \
  wiki "$made/coast.zim" >/dev/null

cat >cues.srt <<'END'
1
00:00:01,000 --> 00:00:02,000
We sail at dawn.

2
00:00:07,250 --> 00:00:09,000
<i>Who took</i>
the sextant?
END
for format in srt vtt ass; do ffmpeg -v error -y -i cues.srt "$made/Salt Road.en.$format"; done
ffmpeg -v error -y -f lavfi -i testsrc=duration=20:size=128x72:rate=2 -b:v 8k -c:v libvpx "$made/Salt Road.webm"
