<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="landmarks" tilewidth="64" tileheight="64" tilecount="12" columns="4">
 <tileoffset x="0" y="-24"/>
 <image source="landmarks.png" width="256" height="192"/>
 <tile id="0">
  <animation>
   <frame tileid="0" duration="170"/>
   <frame tileid="1" duration="170"/>
   <frame tileid="2" duration="170"/>
   <frame tileid="3" duration="170"/>
  </animation>
 </tile>
 <tile id="7">
  <animation>
   <frame tileid="7" duration="150"/>
   <frame tileid="8" duration="150"/>
   <frame tileid="9" duration="150"/>
  </animation>
 </tile>
</tileset>
