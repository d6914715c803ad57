<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="things" tilewidth="16" tileheight="16" tilecount="16" columns="8">
 <image source="things.png" width="128" height="32"/>
 <tile id="7">
  <animation>
   <frame tileid="7" duration="900"/>
   <frame tileid="8" duration="900"/>
  </animation>
 </tile>
 <tile id="11">
  <animation>
   <frame tileid="11" duration="700"/>
   <frame tileid="12" duration="700"/>
  </animation>
 </tile>
 <tile id="14">
  <animation>
   <frame tileid="14" duration="400"/>
   <frame tileid="15" duration="400"/>
  </animation>
 </tile>
</tileset>
