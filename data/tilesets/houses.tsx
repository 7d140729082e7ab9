<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="houses" tilewidth="96" tileheight="80" tilecount="6" columns="3">
 <image source="houses.png" width="288" height="160"/>
 <tile id="0">
  <objectgroup draworder="index">
   <object id="1" x="1" y="24" width="61" height="54"/>
  </objectgroup>
 </tile>
 <tile id="1">
  <objectgroup draworder="index">
   <object id="1" x="1" y="24" width="61" height="54"/>
  </objectgroup>
 </tile>
 <tile id="2">
  <objectgroup draworder="index">
   <object id="1" x="1" y="28" width="61" height="50"/>
  </objectgroup>
 </tile>
 <tile id="3">
  <objectgroup draworder="index">
   <object id="1" x="1" y="12" width="77" height="66"/>
  </objectgroup>
 </tile>
 <tile id="4">
  <objectgroup draworder="index">
   <object id="1" x="1" y="12" width="93" height="66"/>
  </objectgroup>
 </tile>
 <tile id="5">
  <objectgroup draworder="index">
   <object id="1" x="1" y="20" width="77" height="58"/>
  </objectgroup>
 </tile>
</tileset>
